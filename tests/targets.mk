.PHONY: cluster
cluster: ## Serve a local control plane until Ctrl-C
	@$(RUN) python -m tests.cluster
