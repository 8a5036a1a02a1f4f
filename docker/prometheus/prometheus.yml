# Scrapes the cluster's nodes with the read-only token.
global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: gamekeeper
    authorization:
      credentials_file: /secrets/read-token
    static_configs:
      - targets: ["node-a:7350", "node-b:7350", "node-c:7350"]
