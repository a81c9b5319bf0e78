# NOT BUILT: nobody has built or run this image yet. From the repository's root:
#   docker build -f deploy/Dockerfile -t parlour .
#   docker run -p 3000:3000 -v parlour:/data --stop-timeout 30 parlour

FROM rust:1-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /src
COPY . .
RUN cargo build --locked --release

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 parlour \
    && install -d -o parlour -m 700 /data
COPY --from=build /src/target/release/parlour /usr/local/bin/
USER parlour
ENV PARLOUR_LISTEN=0.0.0.0:3000 PARLOUR_DATA_DIR=/data PARLOUR_LOG_FORMAT=json
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["parlour"]
CMD ["serve"]
