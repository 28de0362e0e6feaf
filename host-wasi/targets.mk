dist build: plugin
lint: lint-sandbox
fmt: fmt-sandbox
bench: bench-sandbox

.PHONY: plugin lint-sandbox fmt-sandbox bench-sandbox

PLUGIN_CARGO := CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=-Ctarget-feature=+simd128 tools/wasm-cargo
PLUGIN_FLAGS := --locked --package rollproof-guest --target wasm32-unknown-unknown --target-dir target/plugin

plugin: ## Build dist/rollproof.wasm and its core module
	$(PLUGIN_CARGO) build --release $(PLUGIN_FLAGS)
	mkdir -p dist
	cp target/plugin/wasm32-unknown-unknown/release/rollproof_guest.wasm dist/rollproof.core.wasm
	cargo run --locked --package rollproof-pack -- dist/rollproof.core.wasm dist/rollproof.wasm

lint-sandbox:
	test -z "$$(gofmt -l examples/wazero | tee /dev/stderr)"
	cd examples/wazero && go vet ./...
	$(RUN) mypy examples/wasmtime-py/*.py

fmt-sandbox:
	gofmt -w examples/wazero

bench-sandbox: plugin
	$(RUN) python -m tests.sandbox.bench
