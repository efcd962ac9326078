rule_files: [rules.yml]

tests:
  - name: each fault raises its alert, for its tool alone
    interval: 1m
    input_series:
      - {series: 'toolcrib_calls_total{tool="sound",outcome="ok"}', values: 0+20x20}
      - {series: 'toolcrib_calls_total{tool="sound",outcome="schema"}', values: 0+1x20}
      - {series: 'toolcrib_calls_total{tool="vague",outcome="schema"}', values: 0+1x20}
      - {series: 'toolcrib_calls_total{tool="barred",outcome="auth"}', values: 0+2x20}
      - {series: 'toolcrib_calls_total{tool="stuck",outcome="loop_detected"}', values: 0+1x20}
      - {series: 'toolcrib_calls_total{tool="slow",outcome="timeout"}', values: 0+1x20}
      - {series: 'toolcrib_selections_total{degraded="true"}', values: 0+1x20}
      - {series: toolcrib_events_dropped_total, values: 0+1x20}
      - {series: 'up{job="toolcrib"}', values: 0+0x20}
    promql_expr_test:
      - expr: count by (alertname, tool) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="ToolcribSchemaErrors",tool="vague"}', value: 1}
          - {labels: '{alertname="ToolcribDenials",tool="barred"}', value: 1}
          - {labels: '{alertname="ToolcribLoops",tool="stuck"}', value: 1}
          - {labels: '{alertname="ToolcribTimeouts",tool="slow"}', value: 1}
          - {labels: '{alertname="ToolcribLowSuccessRate"}', value: 1}
          - {labels: '{alertname="ToolcribDown"}', value: 1}
          - {labels: '{alertname="ToolcribEncoderDown"}', value: 1}
          - {labels: '{alertname="ToolcribEventsDropped"}', value: 1}

  - name: a healthy server raises none, even with old faults that Prometheus has not seen before
    interval: 1m
    input_series:
      - {series: 'toolcrib_calls_total{job="toolcrib",tool="a",outcome="ok"}', values: _x19 900+20x20}
      - {series: 'toolcrib_calls_total{job="toolcrib",tool="a",outcome="loop_detected"}', values: _x19 50+0x20}
      - {series: 'process_start_time_seconds{job="toolcrib"}', values: _x19 0+0x20}
      - {series: 'up{job="toolcrib"}', values: _x19 1+0x20}
    promql_expr_test:
      - {expr: "count_over_time(ALERTS[1h])", eval_time: 39m, exp_samples: []}

  - name: a tool's first loop raises an alert, which then clears
    interval: 1m
    input_series:
      - {series: 'toolcrib_calls_total{job="toolcrib",tool="a",outcome="loop_detected"}', values: _x15 1+0x20}
      - {series: 'up{job="toolcrib"}', values: 1+0x35}
    alert_rule_test:
      - alertname: ToolcribLoops
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, tool: a}
            exp_annotations: {summary: A run was stopped from repeating a call to a.}
      - {alertname: ToolcribLoops, eval_time: 30m, exp_alerts: []}
