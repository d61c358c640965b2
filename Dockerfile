# The runtime image, for those who need their own base image or build with Docker.
# `make xpkg` doesn't use this file. See CONTRIBUTING.md.

FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src

COPY go.mod go.sum ./
RUN --mount=type=cache,target=/go/pkg/mod go mod download

COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=dev
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /function .

FROM gcr.io/distroless/static-debian13:nonroot
COPY --from=build /function /src/LICENSE /
# Kubernetes can enforce runAsNonRoot only for a numeric user.
USER 65532:65532
EXPOSE 9443
ENTRYPOINT ["/function"]
