FROM python:3.11-slim AS build
RUN python -m venv /opt/onuw
COPY . /src
RUN /opt/onuw/bin/pip install --no-cache-dir -c /src/constraints.txt /src

FROM python:3.11-slim
# The fonts of the replay's picture, which has no use for the serif ones.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* /usr/share/fonts/opentype/noto/NotoSerifCJK-*
RUN useradd --uid 10001 --create-home onuw && install -d -o onuw -g onuw -m 700 /data
COPY --from=build /opt/onuw /opt/onuw
ENV PATH=/opt/onuw/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ONUW_DATA_DIR=/data \
    ONUW_LISTEN=0.0.0.0:8080
USER onuw
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s CMD ["python", "-c", \
    "import http.client, os, sys; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ['ONUW_LISTEN'].rpartition(':')[2])); bot.request('GET', '/healthz'); sys.exit(bot.getresponse().status != 200)"]
CMD ["onuw", "run"]
