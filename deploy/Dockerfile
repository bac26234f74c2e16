# From the repository's root: docker build -f deploy/Dockerfile -t tichu .
FROM debian:trixie-slim AS base
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3 && rm -rf /var/lib/apt/lists/*

FROM base AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc python3-dev python3-venv
COPY deploy/requirements.txt /requirements.txt
RUN python3 -m venv /opt/tichu && /opt/tichu/bin/pip install --require-hashes -r /requirements.txt
COPY . /source
RUN TICHU_COMPILE=1 /opt/tichu/bin/pip install --no-deps /source

FROM base
COPY --from=build /opt/tichu /opt/tichu
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin tichu && install -d -o tichu -m 700 /data
ENV PATH=/opt/tichu/bin:/usr/bin:/bin TICHU_DATA=/data TICHU_METRICS=127.0.0.1:9464
USER 10001
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=20s CMD python3 -c "import http.client as h; c = h.HTTPConnection('127.0.0.1', 9464, timeout=5); c.request('GET', '/health'); exit(c.getresponse().status != 200)"
ENTRYPOINT ["tichu"]
CMD ["telegram"]
