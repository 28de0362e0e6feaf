# The npm package. docs/javascript.md describes it.

JS_ADDON_PROFILE := $(patsubst quick,dev,$(ROLLPROOF_PROFILE))

JS_BIN := node_modules/.bin
JS_TOOLS := node_modules/.package-lock.json
JS_PEERS := bindings-js/orchestrators/node_modules/.package-lock.json
JS_WASM := bindings-js/dist/rollproof.wasm
JS_ADDON := bindings-js/dist/rollproof.$(shell node -p 'process.platform + "-" + process.arch').node
JS_LIBRARY := librollproof_napi.$(if $(filter Darwin,$(shell uname)),dylib,so)
JS_CODE := bindings-js/dist/cjs/package.json
JS_SIGNATURES := cargo run --quiet --locked -p rollproof --example signatures

lint: lint-js
fmt: fmt-js
unit: unit-js
build: build-js peers-js chromium

.PHONY: api-js lint-js fmt-js generate-js unit-js build-js build-js-portable peers-js playground chromium

# Scripts are skipped, since the root's `prepare` script runs make again.
$(JS_TOOLS): package-lock.json
	npm ci --ignore-scripts --include=dev --no-dry-run

# Alchemy and Pulumi, for the lints and the tests. They are not the root's, which an install from a git URL downloads.
peers-js: $(JS_PEERS)
$(JS_PEERS): bindings-js/orchestrators/package-lock.json
	cd bindings-js/orchestrators && npm ci --ignore-scripts --include=dev

$(JS_WASM): $(ENGINE) $(shell find bindings-js/wasm xtask -type f)
	tools/wasm-cargo build --locked --profile $(WASM_PROFILE) --target wasm32-unknown-unknown -p rollproof-wasm
	cargo run --locked -p xtask -- \
		$(TARGET)/wasm32-unknown-unknown/$(WASM_PROFILE:dev=debug)/rollproof_wasm.wasm bindings-js/build \
		$(if $(filter release,$(ROLLPROOF_PROFILE)),--name-in-order)
	mkdir -p $(@D)
	PATH="$$(python3 tools/toolbox.py --wasm):$$PATH" \
		wasm-opt bindings-js/build/glue_bg.wasm --reorder-functions-by-name --strip-debug --output $@

# The old file is removed first, since overwriting it would crash any process that has it loaded.
$(JS_ADDON): $(ENGINE) $(shell find bindings-js/napi -type f)
	cargo build --locked --profile $(JS_ADDON_PROFILE) -p rollproof-napi
	mkdir -p $(@D)
	rm -f $@
	cp $(TARGET)/$(JS_ADDON_PROFILE:dev=debug)/$(JS_LIBRARY) $@

$(JS_CODE): $(JS_TOOLS) $(JS_WASM) bindings-js/scripts/bundle.js $(shell find bindings-js/src -type f) \
		$(wildcard bindings-js/orchestrators/*.ts bindings-js/orchestrators/*/*.ts)
	node bindings-js/scripts/bundle.js
	cp LICENSE bindings-js/

build-js-portable: $(JS_CODE)
build-js: $(JS_CODE) $(JS_ADDON)

generate-js: $(JS_TOOLS) ## Write the TypeScript types again from the engine's
	$(JS_SIGNATURES) | node bindings-js/scripts/generate.js

api-js: $(JS_CODE) ## Compare the npm package with api/javascript.txt; UPDATE_API=1 writes it
	node bindings-js/scripts/api.js

lint-js: $(JS_CODE) $(JS_PEERS) api-js
	$(JS_SIGNATURES) | node bindings-js/scripts/generate.js --check
	$(JS_BIN)/biome ci --error-on-warnings
	$(JS_BIN)/tsc
	$(JS_BIN)/tsc --project bindings-js/orchestrators --noEmit

fmt-js: $(JS_TOOLS)
	$(JS_BIN)/biome check --write

unit-js: build-js
	ROLLPROOF_BACKEND=wasm node --test bindings-js/test/*.test.js
	ROLLPROOF_BACKEND=napi node --test bindings-js/test/*.test.js

playground: build-js-portable ## Serve the playground page on this machine
	$(JS_BIN)/vite examples/playground

chromium:
	@command -v chromium >/dev/null && exit; \
	[ "$$(id -u)" = 0 ] || { echo "the browser tests need chromium on PATH: apt-get install chromium" >&2; exit 1; }; \
	apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium
