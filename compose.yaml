# Elasticsearch, Kibana and the indexer on one machine. docs/server.md says how to use it.
# The secrets come from .env. Make them of letters and digits: they go into URLs and JSON.
name: topic-indexer

x-indexer: &indexer
  build: .
  init: true

services:
  elasticsearch:
    image: docker.elastic.co/elasticsearch/elasticsearch:${STACK_VERSION:-9.1.5}
    restart: unless-stopped
    environment:
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?set it in .env}
      ES_JAVA_OPTS: -Xms${HEAP:-2g} -Xmx${HEAP:-2g}
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false" # it is reached from this machine only
    ports: ["127.0.0.1:9200:9200"]
    volumes: ["indices:/usr/share/elasticsearch/data"]
    healthcheck:
      test:
        - CMD-SHELL
        - curl -fs -u "elastic:$$ELASTIC_PASSWORD" "localhost:9200/_cluster/health?wait_for_status=yellow"
      interval: 10s
      retries: 30

  # Sets Kibana's password, and makes a user with rights on the indexer's own indices alone.
  users:
    image: docker.elastic.co/elasticsearch/elasticsearch:${STACK_VERSION:-9.1.5}
    depends_on:
      elasticsearch: {condition: service_healthy}
    environment:
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?set it in .env}
      KIBANA_PASSWORD: ${KIBANA_PASSWORD:?set it in .env}
      INDEXER_PASSWORD: ${INDEXER_PASSWORD:?set it in .env}
    entrypoint: [bash, -euc]
    command:
      - |
        put() {
          curl -fsS --retry 5 -X PUT -u "elastic:$$ELASTIC_PASSWORD" \
            -H 'Content-Type: application/json' "http://elasticsearch:9200/_security/$$1" -d "$$2"
        }
        put user/kibana_system/_password '{"password": "'"$$KIBANA_PASSWORD"'"}'
        put role/indexer '{"indices": [{"names": ["topic-indexer-*"], "privileges": ["read", "write", "manage"]}]}'
        put user/indexer '{"roles": ["indexer"], "password": "'"$$INDEXER_PASSWORD"'"}'

  kibana:
    image: docker.elastic.co/kibana/kibana:${STACK_VERSION:-9.1.5}
    restart: unless-stopped
    depends_on:
      users: {condition: service_completed_successfully}
    environment:
      ELASTICSEARCH_HOSTS: http://elasticsearch:9200
      ELASTICSEARCH_USERNAME: kibana_system
      ELASTICSEARCH_PASSWORD: ${KIBANA_PASSWORD:?set it in .env}
      TELEMETRY_OPTIN: "false"
    ports: ["127.0.0.1:5601:5601"]
    healthcheck:
      test: [CMD, curl, -fs, "localhost:5601/api/status"]
      interval: 10s
      retries: 60

  # Runs at each start, and keeps a dashboard that is there already.
  dashboard:
    <<: *indexer
    restart: on-failure:5
    depends_on:
      kibana: {condition: service_healthy}
    command: [kibana, "http://elastic:${ELASTIC_PASSWORD:?set it in .env}@kibana:5601"]

  indexer:
    <<: *indexer
    restart: unless-stopped
    depends_on:
      users: {condition: service_completed_successfully}
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      INDEXER_URL: http://indexer:${INDEXER_PASSWORD:?set it in .env}@elasticsearch:9200
      INDEXER_TOKEN: ${INDEXER_TOKEN:?set it in .env}
      INDEXER_CONTACT: ${INDEXER_CONTACT:-}
      INDEXER_MIRROR: ${INDEXER_MIRROR:-}
    ports: ["127.0.0.1:8000:8000"]
    volumes:
      - home:/data
      - ${DOCUMENTS:-./examples}:/documents:ro
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/api/health")
      interval: 30s

volumes:
  indices:
  home:
