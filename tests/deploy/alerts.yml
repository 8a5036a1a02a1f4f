# For `promtool test rules`. In each case the server `ill` has the fault, and `well` comes near it without.
rule_files: [../../docker/prometheus/alerts.yml]
evaluation_interval: 30s

tests:
  - name: a server that is down alerts, and one that only restarted does not
    interval: 30s
    input_series:
      - { series: 'up{job="gamekeeper", instance="ill"}', values: 1 0x9 }
      - { series: 'up{job="gamekeeper", instance="well"}', values: 1 1 1 1 1 0 0 1 }
      - { series: 'up{job="other", instance="other"}', values: 0x10 }
    promql_expr_test:
      - &firing
        expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{ labels: '{alertname="GamekeeperDown", instance="ill"}', value: 1 }]

  - name: three restarts alert, and one upgrade does not
    interval: 30s
    input_series:
      - { series: 'process_start_time_seconds{job="gamekeeper", instance="ill"}', values: 0 30 60 90x5 }
      - { series: 'process_start_time_seconds{job="gamekeeper", instance="well"}', values: 0 30x7 }
    promql_expr_test:
      - <<: *firing
        exp_samples: [{ labels: '{alertname="GamekeeperRestarting", instance="ill"}', value: 1 }]

  - name: a failing store raises one alert, and a slow one another
    interval: 30s
    input_series:
      - { series: 'gamekeeper_store_up{instance="ill"}', values: 0x10 }
      - { series: 'gamekeeper_checkpoint_age_seconds{instance="ill"}', values: 30+30x10 }
      - { series: 'gamekeeper_store_up{instance="slow"}', values: 1x10 }
      - { series: 'gamekeeper_checkpoint_age_seconds{instance="slow"}', values: 8x10 }
      - { series: 'gamekeeper_store_up{instance="well"}', values: 1x10 }
      - { series: 'gamekeeper_checkpoint_age_seconds{instance="well"}', values: 1 1 1 1 1 9 9 1 }
    promql_expr_test:
      - <<: *firing
        exp_samples:
          - { labels: '{alertname="GamekeeperStoreFailing", instance="ill"}', value: 1 }
          - { labels: '{alertname="GamekeeperCheckpointsBehind", instance="slow"}', value: 1 }

  - name: late and dropped ticks alert above one in a hundred, and an idle server does not
    interval: 30s
    input_series:
      - { series: 'gamekeeper_tick_lateness_seconds_bucket{instance="ill", le="0.025"}', values: 0+980x20 }
      - { series: 'gamekeeper_tick_lateness_seconds_bucket{instance="ill", le="0.05"}', values: 0+1000x20 }
      - { series: 'gamekeeper_tick_lateness_seconds_bucket{instance="ill", le="+Inf"}', values: 0+1000x20 }
      - { series: 'gamekeeper_tick_lateness_seconds_bucket{instance="well", le="0.025"}', values: 0+995x20 }
      - { series: 'gamekeeper_tick_lateness_seconds_bucket{instance="well", le="0.05"}', values: 0+1000x20 }
      - { series: 'gamekeeper_tick_lateness_seconds_bucket{instance="well", le="+Inf"}', values: 0+1000x20 }
      - { series: 'gamekeeper_ticks_total{instance="ill"}', values: 0+1000x20 }
      - { series: 'gamekeeper_dropped_ticks_total{instance="ill"}', values: 0+20x20 }
      - { series: 'gamekeeper_ticks_total{instance="well"}', values: 0+1000x20 }
      - { series: 'gamekeeper_dropped_ticks_total{instance="well"}', values: 0+5x20 }
      - { series: 'gamekeeper_ticks_total{instance="idle"}', values: 0x20 }
      - { series: 'gamekeeper_dropped_ticks_total{instance="idle"}', values: 0x20 }
    promql_expr_test:
      - <<: *firing
        eval_time: 8m
        exp_samples:
          - { labels: '{alertname="GamekeeperTicksLate", instance="ill"}', value: 1 }
          - { labels: '{alertname="GamekeeperTicksDropped", instance="ill"}', value: 1 }

  - name: refusals for want of room alert, and those of mistaken clients do not
    interval: 30s
    input_series:
      - { series: 'gamekeeper_refusals_total{instance="ill", code="server_busy"}', values: 0+3x20 }
      - { series: 'gamekeeper_refusals_total{instance="well", code="bad_json"}', values: 0+300x20 }
      - { series: 'gamekeeper_refusals_total{instance="well", code="server_busy"}', values: 7x20 }
    promql_expr_test:
      - <<: *firing
        eval_time: 8m
        exp_samples: [{ labels: '{alertname="GamekeeperTurningPlayersAway", instance="ill"}', value: 1 }]

  - name: cores, memory and descriptors alert above four fifths of what the server may use
    interval: 30s
    input_series:
      - { series: 'process_cpu_seconds_total{instance="ill"}', values: 0+54x30 }
      - { series: 'gamekeeper_usable_cores{instance="ill"}', values: 2x30 }
      - { series: 'process_cpu_seconds_total{instance="well"}', values: 0+54x30 }
      - { series: 'gamekeeper_usable_cores{instance="well"}', values: 4x30 }
      - { series: 'process_resident_memory_bytes{instance="ill"}', values: 90x30 }
      - { series: 'gamekeeper_usable_memory_bytes{instance="ill"}', values: 100x30 }
      - { series: 'process_resident_memory_bytes{instance="well"}', values: 70x30 }
      - { series: 'gamekeeper_usable_memory_bytes{instance="well"}', values: 100x30 }
      - { series: 'process_open_fds{job="gamekeeper", instance="ill"}', values: 900x30 }
      - { series: 'process_max_fds{job="gamekeeper", instance="ill"}', values: 1024x30 }
      - { series: 'process_open_fds{job="gamekeeper", instance="well"}', values: 700x30 }
      - { series: 'process_max_fds{job="gamekeeper", instance="well"}', values: 1024x30 }
    promql_expr_test:
      - <<: *firing
        eval_time: 13m
        exp_samples:
          - { labels: '{alertname="GamekeeperProcessorNearlyFull", instance="ill"}', value: 1 }
          - { labels: '{alertname="GamekeeperMemoryNearlyFull", instance="ill"}', value: 1 }
          - { labels: '{alertname="GamekeeperDescriptorsNearlyOut", instance="ill"}', value: 1 }
