dist build: plugin
lint: lint-sandbox
bench: bench-sandbox

.PHONY: plugin lint-sandbox bench-sandbox

plugin: dist/rollproof.wasm ## Build dist/rollproof.wasm and its core module

dist/rollproof.core.wasm: $(ENGINE) $(shell find host-wasi/guest host-wasi/wit -type f)
	tools/wasm-cargo build --locked --profile $(WASM_PROFILE) --target wasm32-unknown-unknown -p rollproof-guest
	mkdir -p dist
	cp $(TARGET)/wasm32-unknown-unknown/$(WASM_PROFILE:dev=debug)/rollproof_guest.wasm $@

# Packages are selected as for the sandbox's tests, which thereby find wit-component compiled.
dist/rollproof.wasm: dist/rollproof.core.wasm $(shell find host-wasi/pack -type f)
	cargo build --locked --workspace --exclude rollproof-cli --bin rollproof-pack
	$(TARGET)/debug/rollproof-pack $< $@

lint-sandbox:
	$(RUN) mypy examples/wasmtime-py/*.py

bench-sandbox: plugin
	$(RUN) python -m tests.bench.sandbox
