.PHONY: cluster
cluster: ## Serve a local control plane until Ctrl-C
	@$(RUN) python -m tests.cluster

bench: bench-gate
.PHONY: bench-gate
bench-gate: ## Count a look's requests, and time the sorting of releases against Helm
	$(RUN) python -m tests.bench.gate $(ARGS)
