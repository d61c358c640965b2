# Tools are built on first use, into a cache outside the checkout: see tools/build.
# CONTRIBUTING.md says which of test, check and release-check to run when.

.PHONY: help render test check release-check lint generate check-generated race check-examples check-crds check-answers \
	e2e-core e2e e2e-provider e2e-old render-old check-shipped simulate fuzz bench bench-commands bench-scale xpkg push dist

help: ## List the targets
	@awk -F':.*## ' '/^[a-z0-9-]+:.*## / {printf "%-16s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

EXAMPLE ?= example
render: ## Run crossplane render on EXAMPLE. CROSSPLANE names a CLI of your own
	@go run ./tools/render $(EXAMPLE)

# make lint vets all of the code, so go test needn't analyse it again.
GO_TEST = go test -vet=off -timeout 60m
STEPS = MAKE='$(MAKE)' tools/steps
need = command -v $(1) >/dev/null || { echo "make $@ needs $(1). Install it, as with 'sudo apt-get install $(1)'." >&2; exit 1; }

test: ## After each edit: every test that needs only Go
	$(GO_TEST) ./...

check: ## Before a merge: linters, make test, races, the examples, and the core of e2e
	@$(call need,gcc)
	@$(call need,git)
	@$(if $(PROVIDER_CRDS),,echo "Not run: make check-crds, as PROVIDER_CRDS names no folder of the providers' CRDs.")
	@$(if $(GCP_ANSWERS),,echo "Not run: make check-answers, as GCP_ANSWERS names no folder of recorded answers.")
	@$(STEPS) lint check-generated test race check-examples $(if $(PROVIDER_CRDS),check-crds) $(if $(GCP_ANSWERS),check-answers) e2e-core

release-check: FIRST = $(strip $(shell od -An -N4 -tu4 /dev/urandom))
release-check: ## Before a release: every test that make check leaves out
	@$(STEPS) check-shipped render-old e2e 'simulate SEEDS=20000 FIRST=$(FIRST)'

# The compiler and the linters are faster when they collect less often.
lint: export GOGC = 400
lint: ## Run go vet, golangci-lint and actionlint
	go vet -tags e2e,old,providercrds,recorded,release,render ./...
	lint=$$(tools/build golangci-lint) && "$$lint" run
	lint=$$(tools/build actionlint) && "$$lint"

generate: ## Write the input's CRD
	gen=$$(tools/build controller-gen) && "$$gen" crd:crdVersions=v1 paths=./input/... output:crd:dir=package/input

check-generated: generate ## Fail if a generated file is out of date
	go mod tidy -diff
	git diff --exit-code -- package/input
	test -z "$$(git ls-files --others -- package/input)"

CONCURRENT = $(sort $(dir $(shell grep -rlE '^[[:space:]]*go [a-z]|"sync(/atomic)?"' --include='*.go' ./*.go ./input ./internal)))
race: ## Run the race detector on the packages that start goroutines or use sync
	@$(call need,gcc)
	CGO_ENABLED=1 $(GO_TEST) -race $(CONCURRENT)

check-examples: ## Run the examples through the real crossplane render
	$(GO_TEST) -tags render ./test/render

check-crds: ## Check the table of kinds and the examples against the CRDs in PROVIDER_CRDS
	PROVIDER_CRDS='$(abspath $(PROVIDER_CRDS))' $(GO_TEST) -tags providercrds -count=1 -v ./test/crds ./test/render

check-answers: ## Read the recorded answers of GCP's API in GCP_ANSWERS
	GCP_ANSWERS='$(abspath $(GCP_ANSWERS))' $(GO_TEST) -tags recorded -count=1 -v -run Recorded ./internal/gcp

E2E = $(GO_TEST) -tags e2e -count=1 -v
e2e-core: ## Run only the core of e2e: bursts, a crash, imports, the stories of harm, and growth
	$(E2E) -run '^TestCore' ./test/e2e

e2e: ## Test on real control planes with Crossplane 2.4 and 1.20, on loopback
	@$(call need,git)
	$(E2E) ./test/support/controlplane/... ./test/e2e

e2e-provider: ## Tell the stories of harm and of refusals to a real provider: make e2e-provider PROVIDER=BINARY PROVIDER_CRDS=DIR
	@test -n '$(PROVIDER)' -a -n '$(PROVIDER_CRDS)' || { echo "make $@ needs PROVIDER and PROVIDER_CRDS: see CONTRIBUTING.md." >&2; exit 1; }
	$(E2E) -run '^(TestCoreNoHarm|TestRefusals)$$/$(STORIES)' ./test/e2e -provider '$(abspath $(PROVIDER))' -provider-crds '$(abspath $(PROVIDER_CRDS))' -release '$(RELEASE)'

e2e-old: ## Run only the part of e2e that is on Crossplane 1.20
	$(E2E) -run TestOldCrossplane ./test/e2e

render-old: ## Compare crossplane beta render (CLI 1.16) with crossplane render
	$(GO_TEST) -tags old -count=1 -v ./test/render

check-shipped: ## Test the guides, the map in a browser, the alerts, the xpkg and every platform's binary
	@$(call need,git)
	@tools/chromium >/dev/null
	$(GO_TEST) -tags release ./...

SEEDS ?= 100000
FIRST ?= 1
simulate: ## Run the reservation simulation for SEEDS seeds, starting at FIRST
	$(GO_TEST) -count=1 -timeout 0 -v ./test/simulation -first $(FIRST) -seeds $(SEEDS)

FUZZTIME ?= 5m
fuzz: ## Run each fuzz target for FUZZTIME
	go test -run '^$$' -fuzz FuzzInput -fuzztime $(FUZZTIME) ./internal/input
	go test -run '^$$' -fuzz FuzzNetworkName -fuzztime $(FUZZTIME) ./internal/gke
	go test -run '^$$' -fuzz FuzzCodec -fuzztime $(FUZZTIME) ./internal/codec

bench: ## Compare CPU and memory with function-go-templating
	go run ./test/bench

bench-commands: ## Measure plan and audit on large, tangled and hostile files
	go test -count=1 -timeout 60m -run '^$$' -bench . -benchtime 1x ./internal/cli ./test/cli

SCALE ?= .
bench-scale: ## Measure bursts on the real control plane. SCALE picks from Small|AtOnce|Broken|Replicas|Mistyped|Large|Watching|TenThousand
	go test -tags e2e -count=1 -timeout 120m -v -run '^$$' -bench 'Scale/($(SCALE))' -benchtime 1x ./test/e2e

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
xpkg: ## Write dist/function-gke-ARCH.xpkg for amd64 and arm64
	go run ./tools/xpkg build --version '$(VERSION)'

push: xpkg ## Push both as one package: make push REPO=registry/name
	go run ./tools/xpkg push --version '$(VERSION)' '$(REPO)'

DIST ?= dist
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
dist: ## Write a binary for each of PLATFORMS, and checksums.txt, to dist/
	go run ./tools/xpkg binaries --version '$(VERSION)' --dir '$(DIST)' $(PLATFORMS)
