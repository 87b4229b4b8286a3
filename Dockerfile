# `jipsa mcp`, for an MCP client to start. See docs/install.md.
FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local /usr/local
WORKDIR /jipsa
COPY . .
RUN cargo build --release --locked --bin jipsa

FROM debian:bookworm-slim
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /jipsa/target/release/jipsa /usr/local/bin/
# Any user may write here, since reading a person's files takes their own `--user`.
RUN install -d -m 1777 /data
USER 1000:1000
ENV HOME=/data JIPSA_HOME=/data/jipsa
VOLUME /data
WORKDIR /data
ENTRYPOINT ["jipsa"]
# A container has no desktop.
CMD ["mcp", "--toolbox", "files,video,images"]
