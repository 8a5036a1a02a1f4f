# The server's image: built from source in one stage, and copied with its libraries into another.
ARG BASE=debian:bookworm-slim

FROM $BASE AS build
WORKDIR /source
COPY docker/install-packages docker/packages.txt docker/
RUN docker/install-packages build
COPY run CMakeLists.txt CMakePresets.json ./
COPY cmake cmake
COPY docs/game.schema.json docs/
COPY sim sim
COPY protocol protocol
COPY server server
RUN ./run build && strip build/gamekeeper

FROM $BASE
COPY docker/install-packages docker/packages.txt /tmp/docker/
RUN /tmp/docker/install-packages runtime \
    && rm -rf /tmp/docker /var/lib/apt/lists/* /var/cache/apt/* \
    && groupadd --gid 10001 gamekeeper \
    && useradd --no-log-init --uid 10001 --gid 10001 --home-dir /data --shell /usr/sbin/nologin gamekeeper \
    && install -d -o 10001 -g 10001 -m 700 /data
COPY LICENSE /usr/share/doc/gamekeeper/copyright
# A folder that is mounted here takes the place of the bundled games.
COPY --chown=10001:10001 server/games /games
COPY --from=build /source/build/gamekeeper /usr/local/bin/gamekeeper

LABEL org.opencontainers.image.title="Gamekeeper" \
      org.opencontainers.image.description="Multiplayer game server with the AI built in" \
      org.opencontainers.image.version="0.1.0" \
      org.opencontainers.image.licenses="MIT"
# SQLite's scratch files go to the volume too, so that the root can be read-only.
ENV GAMEKEEPER_HOST=0.0.0.0 GAMEKEEPER_DATA=/data SQLITE_TMPDIR=/data
USER 10001:10001
WORKDIR /games
VOLUME /data
EXPOSE 7350
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["gamekeeper", "health"]
ENTRYPOINT ["gamekeeper"]
CMD ["serve", "/games"]
