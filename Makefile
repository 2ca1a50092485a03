TEST_FLAGS = -ldflags=-w -vet=off -timeout 60m
# Leaves out a writer of manual pages, whose set-up costs each start half a millisecond.
LEAN = urfave_cli_no_docs
export CGO_ENABLED = 0
# With no paths in a build, every clone shares one cache.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

.PHONY: build demo quick test integration race lint lint-web fuzz bench help

build: ## build bin/prevent
	go build -tags $(LEAN) -ldflags=-w -o bin/ ./cmd/prevent

demo: build ## show the gate refusing a commit in a scratch repository
	@sh docs/demo.sh "$(CURDIR)/bin"

quick: ## test the packages that differ from BASE (HEAD by default), and the scripts that match RUN
	@folders=$$({ git diff --name-only $(or $(BASE),HEAD); git ls-files --others --exclude-standard; } | while IFS= read -r file; do \
		folder=$$(dirname "$$file"); \
		while [ "$$folder" != . ] && ! ls "$$folder"/*_test.go >/dev/null 2>&1; do folder=$$(dirname "$$folder"); done; \
		[ "$$folder" = . ] || echo "./$$folder"; \
	done | sort -u | grep -v -e '^./cmd/prevent$$' -e '^./engine/tsgo$$'); \
	[ -z "$$folders" ] || go test $(TEST_FLAGS) $$folders
	go test $(TEST_FLAGS) -run 'TestImports|TestScripts/$(or $(RUN),gate_staged)' ./cmd/prevent

test: ## run the tests that need only Go and git
	go test $(TEST_FLAGS) ./...

integration: node_modules ## also run the tests that need outside programs or ../shared; .ci/run installs the programs
	go test $(TEST_FLAGS) -tags integration ./...

race: ## run the scripts that judge many files at once under the race detector
	CGO_ENABLED=1 go test $(TEST_FLAGS) -race -run 'TestScripts/(gate_(staged|paths|commits|cache)|eval_|oracle|flow|detectors_)' ./cmd/prevent

lint: lint-web ## go vet, golangci-lint, Regal and lint-web
	go vet -tags integration ./... github.com/microsoft/typescript-go/prevent
	golangci-lint run ./...
	regal lint policy
	@# Each detector is compiled alone, and all have one package name.
	for check in $$(git ls-files '*/check.rego'); do regal lint "$$check" || exit 1; done

lint-web: node_modules ## Biome on scripts and styles, and tsc on each folder that has a tsconfig.json
	node_modules/.bin/biome ci --error-on-warnings
	@for config in $$(git ls-files '*/tsconfig.json' ':!*/cells/*' ':!*/testdata/*'); do \
		echo "tsc -p $$config" && node_modules/.bin/tsc -p "$$config" || exit 1; \
	done

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund && touch $@

fuzz: ## run each fuzz target for FUZZTIME
	@grep -rE --include='*_test.go' -o '^func Fuzz\w+' . | while IFS=: read -r file func; do \
		go test $(TEST_FLAGS) -run '^$$' -fuzz "^$${func#func }$$" -fuzztime $(or $(FUZZTIME),30s) "$$(dirname "$$file")" || exit 1; \
	done

bench: build ## time prevent beside its peers: make bench REPO=path PEERS=path
	@bash docs/bench.sh "$(CURDIR)/bin/prevent" "$(REPO)" "$(or $(PEERS),../shared/bench)" $(FILES)

help: ## list these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 14

include cmd/dist/dist.mk
