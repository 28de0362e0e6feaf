.PHONY: cluster
cluster: ## Serve a local control plane until Ctrl-C
	@$(RUN) python -m tests.cluster

bench: bench-gate
.PHONY: bench-gate
bench-gate: ## Count a look's requests, and time the sorting of releases against Helm
	$(RUN) python -m tests.bench.gate $(ARGS)

bench: bench-speed
lint: lint-bench
.PHONY: bench-speed lint-bench
bench-speed: ## Time judging a large list against kstatus, JSON.parse and orjson
	$(RUN) python -m tests.bench.speed

lint-bench:
	test -z "$$(gofmt -l tests/bench/kstatus | tee /dev/stderr)"
	cd tests/bench/kstatus && go vet ./...
