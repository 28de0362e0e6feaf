.PHONY: lint-demo demo-shop snapshots

lint: lint-demo
lint-demo:
	$(RUN) mypy examples/shop/demo.py

demo: demo-shop
demo-shop:
	@$(RUN) python -m examples.shop.demo

snapshots: ## Record examples/shop/snapshots again, as after a change to the example
	@$(RUN) python -m examples.shop.demo --record
