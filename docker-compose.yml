# `docker compose up -d` runs one bot and one Redis.
# `docker compose --profile failover up -d` runs, in their place, a primary, two replicas, three
# Sentinels, and two bots of which one stands by. See docs/failover.md.

x-bot: &bot
  # The health check is the image's own, on /healthz.
  build: .
  env_file:
    - path: .env
      required: false
  volumes:
    # For `docker compose exec bot onuw backup FILE`.
    - bot-data:/data
  restart: unless-stopped

x-bot-environment: &bot-environment
  TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
  ONUW_DATA_DIR: /data
  ONUW_LISTEN: 0.0.0.0:8080

x-redis: &redis
  image: redis:7-alpine
  healthcheck:
    test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
    interval: 5s
    timeout: 3s
    start_period: 60s
  restart: unless-stopped

# Servers and Sentinels record each failover in their own file, so it is written only once.
x-failover-redis: &failover-redis
  <<: *redis
  profiles: [failover]
  user: redis
  command:
    - sh
    - -c
    - >-
      [ -f redis.conf ] || echo "$$FIRST_CONFIG" > redis.conf;
      exec redis-server ./redis.conf
      --appendonly yes --appendfsync always --maxmemory-policy noeviction --save ""

x-replica: &replica
  <<: *failover-redis
  environment:
    FIRST_CONFIG: replicaof 172.29.79.11 6379

x-sentinel: &sentinel
  <<: *failover-redis
  environment:
    FIRST_CONFIG: |
      sentinel monitor onuw 172.29.79.11 6379 2
      sentinel down-after-milliseconds onuw 5000
      sentinel failover-timeout onuw 30000
  command:
    - sh
    - -c
    - >-
      [ -f sentinel.conf ] || echo "$$FIRST_CONFIG" > sentinel.conf;
      exec redis-server ./sentinel.conf --sentinel
  healthcheck:
    test: ["CMD-SHELL", "redis-cli -p 26379 sentinel ckquorum onuw | grep -q ^OK"]
    interval: 5s
    timeout: 3s
    start_period: 60s

x-failover-bot: &failover-bot
  <<: *bot
  profiles: [failover]
  environment:
    <<: *bot-environment
    REDIS_URL: redis+sentinel://172.29.79.21:26379,172.29.79.22:26379,172.29.79.23:26379/onuw
  networks: [failover]
  depends_on: [redis-1, redis-2, redis-3, sentinel-1, sentinel-2, sentinel-3]

services:
  bot:
    <<: *bot
    # The empty name is the profile that is on when no other is chosen.
    profiles: [""]
    environment:
      <<: *bot-environment
      REDIS_URL: redis://redis:6379/0
    # For a webhook behind a proxy, or to read /metrics:
    # ports: ["127.0.0.1:8080:8080"]
    depends_on:
      redis:
        condition: service_healthy

  redis:
    <<: *redis
    profiles: [""]
    # Every write is on the disk before Redis answers, and nothing is ever evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction --save ""
    volumes:
      - redis-data:/data

  bot-1: *failover-bot
  bot-2: *failover-bot

  redis-1:
    <<: *failover-redis
    networks: {failover: {ipv4_address: 172.29.79.11}}
    volumes: [redis-1:/data]
  redis-2:
    <<: *replica
    networks: {failover: {ipv4_address: 172.29.79.12}}
    volumes: [redis-2:/data]
  redis-3:
    <<: *replica
    networks: {failover: {ipv4_address: 172.29.79.13}}
    volumes: [redis-3:/data]

  sentinel-1:
    <<: *sentinel
    networks: {failover: {ipv4_address: 172.29.79.21}}
    volumes: [sentinel-1:/data]
  sentinel-2:
    <<: *sentinel
    networks: {failover: {ipv4_address: 172.29.79.22}}
    volumes: [sentinel-2:/data]
  sentinel-3:
    <<: *sentinel
    networks: {failover: {ipv4_address: 172.29.79.23}}
    volumes: [sentinel-3:/data]

networks:
  # Fixed addresses, because a stopped container's name vanishes just when a Sentinel needs it.
  failover:
    ipam:
      config:
        - subnet: 172.29.79.0/24
          ip_range: 172.29.79.128/25

volumes:
  bot-data:
  redis-data:
  redis-1:
  redis-2:
  redis-3:
  sentinel-1:
  sentinel-2:
  sentinel-3:
