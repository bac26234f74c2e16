# The bot, with its games in a volume. Settings go in deploy/.env; see docs/running-a-bot.md.
name: tichu

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      TICHU_PUBLIC_URL: ${TICHU_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
      TICHU_WEBHOOK_BIND: ${TICHU_WEBHOOK_BIND:-0.0.0.0}
      TICHU_TRUSTED_PROXY: ${TICHU_TRUSTED_PROXY:-${DOMAIN:+${PROXY_SUBNET:-172.31.84.0/29}}}
    networks: [default, proxy]
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes: ["games:/data"]
    depends_on:
      postgres:
        condition: service_healthy
        required: false
    logging: &logging
      driver: local

  # Only with DOMAIN=tichu.example.org, whose address must be this machine's.
  caddy:
    image: caddy:2
    scale: 0${DOMAIN:+1}
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:-}
    ports: ["80:80", "443:443"]
    networks: [edge, proxy]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging: *logging

  # Only with COMPOSE_PROFILES=postgres.
  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: tichu
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tichu]
      interval: 5s
    logging: *logging

networks:
  # Visitors come in here. On a network with no IPv6, all IPv6 visitors would seem to have the bridge's address.
  edge:
    enable_ipv6: ${IPV6:-true}
    ipam:
      config:
        - subnet: fd74:6963:6875::/64
  # Caddy and the bot are alone here, so the bot can trust what comes from it about a client's address.
  proxy:
    ipam:
      config:
        - subnet: ${PROXY_SUBNET:-172.31.84.0/29}

volumes:
  certificates:
  games:
  postgres:
