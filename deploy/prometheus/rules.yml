groups:
  - name: toolcrib
    rules:
      # A tool's series is born with its first call, which increase() misses. So a new series counts
      # in full, unless it is new only to Prometheus.
      - record: tool_outcome:toolcrib_calls:increase10m
        expr: |
          sum by (tool, outcome) (
            (toolcrib_calls_total unless toolcrib_calls_total offset 10m)
              and on (job, instance) (up offset 10m == 1 or time() - process_start_time_seconds < 600)
            or increase(toolcrib_calls_total[10m])
          )

      - alert: ToolcribSchemaErrors
        expr: |
          sum by (tool) (tool_outcome:toolcrib_calls:increase10m{outcome="schema"}) >= 5
          and sum by (tool) (tool_outcome:toolcrib_calls:increase10m{outcome="schema"}) / sum by (tool) (tool_outcome:toolcrib_calls:increase10m) > 0.2
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over a fifth of the calls to {{ $labels.tool }} have bad arguments. Check its schema and description."

      - alert: ToolcribDenials
        expr: sum by (tool) (tool_outcome:toolcrib_calls:increase10m{outcome=~"auth|denied|sandbox"}) >= 10
        labels: {severity: warning}
        annotations:
          summary: "Calls to {{ $labels.tool }} keep being refused. Its events say by what."

      - alert: ToolcribLoops
        expr: sum by (tool) (tool_outcome:toolcrib_calls:increase10m{outcome="loop_detected"}) > 0
        labels: {severity: warning}
        annotations:
          summary: "A run was stopped from repeating a call to {{ $labels.tool }}."

      - alert: ToolcribTimeouts
        expr: sum by (tool) (tool_outcome:toolcrib_calls:increase10m{outcome=~"timeout|outcome_unknown"}) >= 3
        labels: {severity: warning}
        annotations:
          summary: "Calls to {{ $labels.tool }} time out, or end with their outcome unknown."

      - alert: ToolcribLowSuccessRate
        expr: |
          sum(tool_outcome:toolcrib_calls:increase10m) >= 20
          and sum(tool_outcome:toolcrib_calls:increase10m{outcome!="ok"}) / sum(tool_outcome:toolcrib_calls:increase10m) > 0.1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Under 90% of calls succeed."

      - alert: ToolcribDown
        expr: up{job="toolcrib"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is down, or refuses the metrics key."

      - alert: ToolcribOverloaded
        expr: sum by (reason) (rate(toolcrib_refusals_total{reason=~"requests|bytes|imports|runs|wait"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Requests keep being refused for lack of room ({{ $labels.reason }}). Slow the busiest key, or add servers."

      - alert: ToolcribEncoderDown
        expr: sum(rate(toolcrib_selections_total{degraded="true"}[5m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Selections match words alone, because the encoder does not answer."

      - alert: ToolcribEventsDropped
        expr: sum(increase(toolcrib_events_dropped_total[10m])) > 0
        labels: {severity: critical}
        annotations:
          summary: "Events are being lost, because the database is too far behind."
