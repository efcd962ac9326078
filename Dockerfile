FROM --platform=$BUILDPLATFORM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /toolcrib ./cmd/toolcrib

# Alpine brings root certificates, and wget for the health check.
FROM alpine:3.23
RUN mkdir /data && chown 65532:65532 /data
COPY --from=build /toolcrib /usr/local/bin/
USER 65532:65532
ENV TOOLCRIB_LISTEN=0.0.0.0:8750
ENV TOOLCRIB_DATA=/data
ENV TOOLCRIB_MODEL_CACHE=/data/models
VOLUME /data
EXPOSE 8750
HEALTHCHECK --interval=10s --timeout=3s --start-period=10m CMD ["wget", "-qY", "off", "--spider", "http://127.0.0.1:8750/readyz"]
ENTRYPOINT ["toolcrib"]
CMD ["serve"]
