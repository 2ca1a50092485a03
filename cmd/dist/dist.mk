# Installation and release files. The top Makefile includes this.

VERSION ?= $(or $(patsubst v%,%,$(shell git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null)),0.0.0-dev)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST ?= dist

.PHONY: install dist

install: ## install prevent and prevent-review in GOBIN
	CGO_ENABLED=0 go install -tags $(LEAN) -ldflags '-s -w -X main.version=$(VERSION)' ./cmd/prevent ./cmd/prevent-review

dist: node_modules ## build archives, the npm package, the VS Code extension and their checksums in DIST, for PLATFORMS
	go run ./cmd/dist -version '$(VERSION)' -out '$(DIST)' $(PLATFORMS)
