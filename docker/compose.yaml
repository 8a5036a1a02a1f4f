# One server, with wss:// through Caddy:
#   DOMAIN=play.example.com docker compose up -d
name: gamekeeper

services:
  server:
    extends: { file: services.yaml, service: gamekeeper }
    build: ..
    environment:
      GAMEKEEPER_PUBLIC_URL: https://${DOMAIN}
    volumes:
      - data:/data

  caddy:
    extends: { file: services.yaml, service: caddy }

volumes:
  data:
  caddy-data:
  caddy-config:
