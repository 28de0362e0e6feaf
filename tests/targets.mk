.PHONY: cluster
cluster: ## Serve a local control plane until Ctrl-C
	@$(RUN) python -m tests.support.cluster

bench: bench-gate
.PHONY: bench-gate
bench-gate: ## Count a poll's requests, and time the sorting of releases against Helm
	$(RUN) python -m tests.bench.gate $(ARGS)

bench: bench-apply
.PHONY: bench-apply
bench-apply: ## Time an apply of 30 releases against helmfile
	$(RUN) python -m tests.bench.apply $(ARGS)

bench: bench-verdict
.PHONY: bench-verdict
bench-verdict: ## Time the delay from a rollout's end to the verdict, against Helm and kubectl
	$(RUN) python -m tests.bench.verdict $(ARGS)

bench: bench-temporal
.PHONY: bench-temporal
bench-temporal: ## Roll 200 simulated clusters on a Temporal server, and measure the history
	$(RUN) python -m tests.bench.temporal $(ARGS)

bench: bench-speed
lint: lint-bench
.PHONY: bench-speed lint-bench
bench-speed: build-js ## Time judging a large list against kstatus, JSON.parse and orjson
	$(RUN) python -m tests.bench.speed

lint-bench:
	test -z "$$(gofmt -l tests/bench/kstatus | tee /dev/stderr)"
	cd tests/bench/kstatus && go vet ./...

bench: bench-crossing
.PHONY: bench-crossing
bench-crossing: ## Time small results from WebAssembly to JavaScript, as JSON and by serde-wasm-bindgen
	tools/wasm-cargo build --locked --profile wasm --target wasm32-unknown-unknown -p rollproof-crossing
	cargo run --locked -p xtask -- $(TARGET)/wasm32-unknown-unknown/wasm/rollproof_crossing.wasm target/crossing
	node tests/bench/crossing/race.js target/crossing

# A seed of the applies runs two or three of them. The build is optimised, and still checks for overflow.
.PHONY: simulate
simulate: export WAIT_SEEDS ?= 950000
simulate: export APPLY_SEEDS ?= 25000
simulate: export APPCONFIG_SEEDS ?= 30
simulate: ## Run a million simulated waits and applies
	CARGO_PROFILE_SIMULATE_INHERITS=dev CARGO_PROFILE_SIMULATE_OPT_LEVEL=2 CARGO_INCREMENTAL=0 \
		$(RUN) cargo test --locked --profile simulate --package rollproof --test engine -- \
		--nocapture wait::simulation apply::simulation appconfig::simulation

FUZZ_SECONDS ?= 600
FUZZER = $(CURDIR)/target/fuzzing/$(shell rustc --print host-tuple)/fuzz/fuzz
# What libFuzzer steers by. The engine has no unsafe code, so a sanitizer would only slow it.
COVERAGE := $(addprefix -Cllvm-args=-sanitizer-coverage-,level=4 inline-8bit-counters pc-table trace-compares)

.PHONY: fuzz
fuzz: ## Run each fuzz target, or those in FUZZ_TARGETS, for FUZZ_SECONDS
	RUSTFLAGS="-Cpasses=sancov-module $(COVERAGE)" cargo build --locked -p rollproof-fuzz --features libfuzzer \
		--profile fuzz --target host-tuple --target-dir target/fuzzing
	cd target/fuzzing && $(FUZZER)
	cd target/fuzzing && for target in $(or $(FUZZ_TARGETS),$$(basename -s .dict corpus/*.dict)); do \
		FUZZ_TARGET=$$target $(FUZZER) corpus/$$target -dict=corpus/$$target.dict -artifact_prefix=$$target- \
			-max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=20 || exit; \
	done
