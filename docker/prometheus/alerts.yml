# Alerts for servers that are scraped as the job `gamekeeper`. Players or results are at stake in a critical one.
groups:
  - name: gamekeeper
    rules:
      - alert: GamekeeperDown
        expr: up{job="gamekeeper"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped. Check that it runs, and that the read-only token is its own."

      - alert: GamekeeperRestarting
        expr: changes(process_start_time_seconds{job="gamekeeper"}[15m]) >= 3
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} keeps restarting. Read its log, and check its memory limit."

      - alert: GamekeeperStoreFailing
        expr: gamekeeper_store_up == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot save rooms or results. Check its disk, or Redis."

      - alert: GamekeeperCheckpointsBehind
        expr: gamekeeper_checkpoint_age_seconds > 5 and gamekeeper_store_up == 1
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "A crash would cost the rooms of {{ $labels.instance }} over 5 s of play. Its disk or Redis is too slow."

      - alert: GamekeeperTicksLate
        expr: histogram_quantile(0.99, rate(gamekeeper_tick_lateness_seconds_bucket[2m])) > 0.025
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Over 1% of the ticks on {{ $labels.instance }} begin 25 ms late. Add cores or nodes."

      - alert: GamekeeperTicksDropped
        expr: rate(gamekeeper_dropped_ticks_total[2m]) > 0.01 * rate(gamekeeper_ticks_total[2m])
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} skips over 1% of its ticks, so its games run slow. Add cores or nodes."

      - alert: GamekeeperTurningPlayersAway
        expr: sum without (code) (rate(gamekeeper_refusals_total{code=~"server_busy|server_full"}[2m])) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is full or overloaded. Add nodes, or raise its limits."

      - alert: GamekeeperProcessorNearlyFull
        expr: rate(process_cpu_seconds_total[2m]) / gamekeeper_usable_cores > 0.8
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} uses over 80% of its cores. Add cores or nodes."

      - alert: GamekeeperMemoryNearlyFull
        expr: process_resident_memory_bytes / gamekeeper_usable_memory_bytes > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} uses over 80% of its memory. Add memory or nodes."

      - alert: GamekeeperDescriptorsNearlyOut
        expr: process_open_fds{job="gamekeeper"} / process_max_fds > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} uses over 80% of its file descriptors. Raise its nofile limit."
