# The bot, with its games in a volume. Settings go in deploy/.env; see docs/running-a-bot.md.
name: tichu

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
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

volumes:
  games:
  postgres:
