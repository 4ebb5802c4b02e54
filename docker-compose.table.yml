# Adds the table to docker-compose.yml, with Caddy in front for the certificate.
# Put DOMAIN=your.domain into .env, and see docs/table.md:
#   docker compose -f docker-compose.yml -f docker-compose.table.yml up

services:
  bot:
    environment:
      ONUW_APP_URL: https://${DOMAIN:?put DOMAIN=your.domain into .env}/app/

  caddy:
    image: caddy:2-alpine
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      # The certificate, which may be issued only a few times a week.
      - caddy-data:/data
    depends_on: [bot]
    restart: unless-stopped

volumes:
  caddy-data:
