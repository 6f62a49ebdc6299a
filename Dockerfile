FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/claimgraph && /opt/claimgraph/bin/pip install --no-cache-dir .

FROM python:3.13-slim
ENV PATH=/opt/claimgraph/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    CLAIMGRAPH_HOME=/var/lib/claimgraph \
    CLAIMGRAPH_CACHE=/var/cache/claimgraph
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --create-home --uid 1000 claimgraph \
    && install -d -o claimgraph -g claimgraph "$CLAIMGRAPH_HOME" "$CLAIMGRAPH_CACHE"
COPY --from=build /opt/claimgraph /opt/claimgraph
USER claimgraph
WORKDIR /home/claimgraph
EXPOSE 8000
# The command that serves is in docker-compose.yml, beside the loopback port that it relies on.
ENTRYPOINT ["claimgraph"]
CMD ["--help"]
