# Every Go build has these settings, so that each package is compiled once for all of them.
export CGO_ENABLED := 0
export GOFLAGS := -trimpath -buildvcs=false

GO_CORE := bindings-go/internal/plugin/rollproof.core.wasm
# A test binary does not know wazero's version, and so would not share the compiled engine with other programs.
GO_TEST := go -C bindings-go test -vet=off -count=1 -ldflags="-X github.com/tetratelabs/wazero/internal/version.version=$$( \
	go -C bindings-go list -m -f '{{.Version}}' github.com/tetratelabs/wazero)"
# What `go doc` prints, without its prose.
GO_API := for package in . ./clientgo; do go -C bindings-go doc -all $$package \
	| sed -n '1p; /^[A-Z]\{5,\}$$/,$$p' | grep -Ev '^    |^[[:space:]]*(//|$$)' | tr -s ' '; done

lint: lint-go
fmt: fmt-go
unit: unit-go
build: build-go
dist: dist-go
bench: bench-go

.PHONY: go-module go-types api-go lint-go fmt-go unit-go build-go dist-go bench-go

go-module: $(GO_CORE) ## Put the engine into bindings-go, which embeds it

$(GO_CORE): dist/rollproof.core.wasm
	cp $< $@

go-types: ## Generate the Go package's types from the engine's
	$(RUN) python bindings-go/generate.py

api-go: go-module ## Compare the Go package with api/go.txt; UPDATE_API=1 writes it
	$(GO_API) $(if $(UPDATE_API),> api/go.txt,| diff -u api/go.txt -)

lint-go: api-go
	$(RUN) python bindings-go/generate.py --check
	$(RUN) mypy bindings-go/generate.py bindings-go/pack.py
	test -z "$$(gofmt -l bindings-go | tee /dev/stderr)"
	go -C bindings-go vet ./...

fmt-go: go-types
	gofmt -w bindings-go

unit-go: go-module
	$(GO_TEST) ./...

# The second line runs no test, but leaves the compiled engine in the cache that all tests share.
build-go: go-module
	go -C bindings-go build -o $(abspath $(PROGRAMS))/go/ ./examples/deploy ./internal/scenarios
	$(GO_TEST) -run '^$$' .

dist-go: go-module
	$(RUN) python bindings-go/pack.py dist/go

bench-go: go-module ## Time a first verdict from Go, with and without a cache
	go -C bindings-go build -o $(abspath $(PROGRAMS))/go/ ./internal/bench
	$(RUN) python -m tests.bench.go $(PROGRAMS)/go/bench
