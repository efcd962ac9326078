global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

scrape_configs:
  - job_name: toolcrib
    authorization:
      credentials_file: /run/secrets/metrics_key
    static_configs:
      - targets: ["toolcrib:8750"]
