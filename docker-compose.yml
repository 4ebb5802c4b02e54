# One bot and one Redis. `docker compose up` shows what the bot prints, and `-d` hides it.
# docker-compose.failover.yml has a layout that outlives the loss of any one container.

services:
  bot:
    # The health check is the image's own, on /healthz.
    build: .
    # The token, and any other setting of .env.example, such as ONUW_SOLO_GAMES.
    env_file:
      - path: .env
        required: false
    environment:
      TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
      REDIS_URL: redis://redis:6379/0
      ONUW_DATA_DIR: /data
      ONUW_LISTEN: 0.0.0.0:8080
    # For a webhook behind a proxy, or to read /metrics:
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      # For `docker compose exec bot onuw backup FILE`.
      - bot-data:/data
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    # Every write is on the disk before Redis answers, and nothing is ever evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction --save ""
    volumes:
      - redis-data:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      start_period: 60s
    restart: unless-stopped

volumes:
  bot-data:
  redis-data:
