apiVersion: 1
providers:
  - {name: toolcrib, type: file, options: {path: /etc/grafana/dashboards}}
