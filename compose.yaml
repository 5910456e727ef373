# `docker compose up -d` runs the bot on SQLite. For PostgreSQL, see docs/hosting.md.
services:
  bot:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 60s
    depends_on:
      db:
        condition: service_healthy
        required: false

  db:
    profiles: [postgres]
    image: postgres:15
    environment:
      POSTGRES_USER: ventura
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ventura]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
