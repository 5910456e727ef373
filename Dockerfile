# Any Debian image with Python 3.11 or newer and its venv module will do.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
COPY . /source
RUN python3 -m venv /opt/ventura-bot && /opt/ventura-bot/bin/pip install --no-cache-dir "/source[postgres]"

FROM ${BASE}
COPY --from=build /opt/ventura-bot /opt/ventura-bot
COPY --chmod=755 docker-start /usr/local/bin/
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data ventura && install -d -o ventura -g ventura /data
ENV PATH=/opt/ventura-bot/bin:$PATH XDG_DATA_HOME=/data
USER 10001:10001
WORKDIR /data
VOLUME /data

HEALTHCHECK --start-period=2m --timeout=10s CMD python3 -c "import http.client, os, sys; \
    c = http.client.HTTPConnection(os.getenv('HEALTH_HOST') or '127.0.0.1', int(os.getenv('HEALTH_PORT') or 8080)); \
    c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"
ENTRYPOINT ["docker-start"]
CMD ["serve"]
