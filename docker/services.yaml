# The services that compose.yaml and compose.cluster.yaml both extend.
x-contained: &contained
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Unlike the default driver, this one rotates its files.
  logging: { driver: local }

services:
  contained: *contained

  gamekeeper:
    <<: *contained
    image: gamekeeper
    # It is built here. An image of that name in a registry would be somebody else's.
    pull_policy: never
    env_file:
      - { path: .env, required: false }
    environment:
      # Its port is not published, so only the proxy comes from these, and that writes X-Forwarded-For afresh.
      GAMEKEEPER_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - { type: bind, source: "${GAMES:-../server/games}", target: /games, read_only: true }
    stop_grace_period: 30s

  caddy:
    <<: *contained
    image: caddy:2.11
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:?set it to the name that players connect to, such as DOMAIN=play.example.com}
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    # IPv4 only: Docker would relay IPv6 from an address of its own, whose limits all those players would share.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes:
      - ./caddy:/etc/caddy:ro
      - caddy-data:/data
      - caddy-config:/config
