# Three nodes with Valkey, Caddy and Prometheus:
#   DOMAIN=play.example.com docker compose -f compose.cluster.yaml up -d
name: gamekeeper-cluster

x-node: &node
  extends: { file: services.yaml, service: gamekeeper }
  networks: [default, store]
  depends_on:
    valkey: { condition: service_healthy }

x-node-settings: &node-settings
  GAMEKEEPER_REDIS_FILE: /secrets/redis-url
  GAMEKEEPER_READ_TOKEN_FILE: /secrets/read-token

services:
  # Runs once before the others. Each of them mounts only its own secrets.
  secrets:
    extends: { file: services.yaml, service: contained }
    build: ..
    image: gamekeeper
    pull_policy: never
    restart: "no"
    user: root
    network_mode: none
    entrypoint: [bash, /make-secrets, /secrets]
    healthcheck: { disable: true }
    volumes:
      - ./make-secrets:/make-secrets:ro
      - node-secrets:/secrets/node
      - valkey-secrets:/secrets/valkey
      - prometheus-secrets:/secrets/prometheus

  node-a:
    <<: *node
    environment:
      <<: *node-settings
      GAMEKEEPER_PUBLIC_URL: https://${DOMAIN}/node/a
    volumes: ["node-a-data:/data", "node-secrets:/secrets:ro"]

  node-b:
    <<: *node
    environment:
      <<: *node-settings
      GAMEKEEPER_PUBLIC_URL: https://${DOMAIN}/node/b
    volumes: ["node-b-data:/data", "node-secrets:/secrets:ro"]

  node-c:
    <<: *node
    environment:
      <<: *node-settings
      GAMEKEEPER_PUBLIC_URL: https://${DOMAIN}/node/c
    volumes: ["node-c-data:/data", "node-secrets:/secrets:ro"]

  valkey:
    extends: { file: services.yaml, service: contained }
    image: valkey/valkey:9.1
    user: valkey
    command: [valkey-server, /etc/valkey/valkey.conf, --include, /secrets/password.conf]
    networks: [store]
    volumes: ["./valkey:/etc/valkey:ro", "valkey-secrets:/secrets:ro", "valkey-data:/data"]
    healthcheck:
      test: REDISCLI_AUTH=$$(cat /secrets/password) valkey-cli ping | grep -qx PONG
      interval: 2s
      start_period: 2m
    depends_on:
      secrets: { condition: service_completed_successfully }

  caddy:
    extends: { file: services.yaml, service: caddy }
    command: [caddy, run, --config, /etc/caddy/Caddyfile.cluster]

  prometheus:
    extends: { file: services.yaml, service: contained }
    image: prom/prometheus:v3.5.0
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus-secrets:/secrets:ro", "prometheus-data:/prometheus"]
    depends_on:
      secrets: { condition: service_completed_successfully }

networks:
  store: { internal: true }

volumes:
  node-a-data:
  node-b-data:
  node-c-data:
  valkey-data:
  prometheus-data:
  caddy-data:
  caddy-config:
  node-secrets:
  valkey-secrets:
  prometheus-secrets:
