# Neo4j and the API, reachable from this machine only. See docs/database.md.
name: claimgraph

services:
  neo4j:
    image: neo4j:2026.08.1
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${CLAIMGRAPH_NEO4J_PASSWORD:?choose a password of 8 or more characters}
      # The same as the managed server's: nothing is reported, broadcast or read by LOAD CSV.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
      NEO4J_server_http_enabled: "false"
      NEO4J_server_https_enabled: "false"
      NEO4J_db_query_default__language: CYPHER_25
      NEO4J_db_checkpoint_interval_time: 5s
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 1g
    ports:
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    healthcheck:
      # cypher-shell takes the login from these variables, which keeps it off the process list.
      # They cannot go above, where the image would read every NEO4J_ variable as a setting.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN 1"
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 2m

  api:
    build: .
    restart: unless-stopped
    init: true
    command: [serve, --host, 0.0.0.0, --port, "8000", --published-on-loopback]
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      CLAIMGRAPH_NEO4J_URI: bolt://neo4j:7687
      CLAIMGRAPH_NEO4J_PASSWORD: ${CLAIMGRAPH_NEO4J_PASSWORD:?choose a password of 8 or more characters}
      # With no value here, each is passed on only if it is set where Compose runs.
      ANTHROPIC_API_KEY:
      ANTHROPIC_BASE_URL:
      CLAIMGRAPH_LLM_URL:
      CLAIMGRAPH_LLM_MODEL:
      CLAIMGRAPH_LLM_API_KEY:
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - home:/var/lib/claimgraph
      - cache:/var/cache/claimgraph
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/health", timeout=5)
      interval: 15s
      timeout: 10s
      retries: 5
      start_period: 2m

volumes:
  neo4j-data:
  neo4j-logs:
  home:
  cache:
