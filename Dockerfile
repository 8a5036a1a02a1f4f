FROM debian:bookworm-slim AS build
WORKDIR /source
COPY docker/install-packages docker/packages.txt docker/
RUN docker/install-packages build
COPY run CMakeLists.txt CMakePresets.json ./
COPY cmake cmake
COPY docs docs
COPY LICENSE ./
COPY sim sim
COPY protocol protocol
COPY server server
RUN ./run build && strip build/gamekeeper

FROM debian:bookworm-slim
COPY docker/install-packages docker/packages.txt /tmp/docker/
RUN /tmp/docker/install-packages runtime \
    && rm -rf /tmp/docker /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --system --uid 10001 gamekeeper
COPY --from=build /source/build/gamekeeper /usr/local/bin/gamekeeper
USER 10001
ENV GAMEKEEPER_HOST=0.0.0.0
EXPOSE 7350
ENTRYPOINT ["gamekeeper"]
CMD ["serve"]
