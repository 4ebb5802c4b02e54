# In place of docker-compose.yml: a primary, two replicas, three Sentinels, and two bots of which
# one stands by. Start it with `docker compose -f docker-compose.failover.yml up`. See docs/failover.md.

x-bot: &bot
  # The health check is the image's own, on /healthz.
  build: .
  env_file:
    - path: .env
      required: false
  environment:
    TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
    REDIS_URL: redis+sentinel://172.29.79.21:26379,172.29.79.22:26379,172.29.79.23:26379/onuw
    ONUW_DATA_DIR: /data
    ONUW_LISTEN: 0.0.0.0:8080
  volumes:
    # For `onuw backup FILE` and `onuw restore FILE`. docker-compose.yml has the same volume.
    - bot-data:/data
  networks: [failover]
  depends_on: [redis-1, redis-2, redis-3, sentinel-1, sentinel-2, sentinel-3]
  restart: unless-stopped

# Servers and Sentinels record each failover in their own file, so it is written only once.
x-redis: &redis
  image: redis:7-alpine
  user: redis
  command:
    - sh
    - -c
    - >-
      [ -f redis.conf ] || echo "$$FIRST_CONFIG" > redis.conf;
      exec redis-server ./redis.conf
      --appendonly yes --appendfsync always --maxmemory-policy noeviction --save ""
  healthcheck:
    test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
    interval: 5s
    timeout: 3s
    start_period: 60s
  restart: unless-stopped

x-replica: &replica
  <<: *redis
  environment:
    FIRST_CONFIG: replicaof 172.29.79.11 6379

x-sentinel: &sentinel
  <<: *redis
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

services:
  bot-1: *bot
  bot-2: *bot

  redis-1:
    <<: *redis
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
  redis-1:
  redis-2:
  redis-3:
  sentinel-1:
  sentinel-2:
  sentinel-3:
