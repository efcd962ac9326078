# Toolcrib on Postgres. It needs four secrets in .env: see docs/deploying.md.
name: toolcrib

services:
  toolcrib:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8750:8750"]
    environment:
      TOOLCRIB_DATABASE_URL: postgres://toolcrib@postgres/toolcrib
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env} # apart from the URL, so it needs no escaping
      TOOLCRIB_ADMIN_KEY: ${TOOLCRIB_ADMIN_KEY:?set it in .env}
      TOOLCRIB_MASTER_KEY: ${TOOLCRIB_MASTER_KEY:?set it in .env}
    volumes: ["toolcrib:/data"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s # requests in flight get 20
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: pgvector/pgvector:0.8.6-pg18-trixie
    restart: unless-stopped
    environment:
      POSTGRES_USER: toolcrib
      POSTGRES_DB: toolcrib
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql"]
    shm_size: 256mb
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, toolcrib]
      interval: 5s
      start_period: 1m

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    secrets: [metrics_key]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.2.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in .env}
    volumes:
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

secrets:
  metrics_key: {environment: TOOLCRIB_METRICS_KEY}

volumes:
  toolcrib:
  postgres:
  prometheus:
  grafana:
