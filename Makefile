# A package joins in through a targets.mk in its own folder. It adds prerequisites to the targets
# below, and its recipes run from the repository's root:
#
#     lint: lint-widget
#     .PHONY: lint-widget
#     lint-widget:
#     	$(RUN) widget-lint widget/

RUN := tools/run

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help setup test wasm-modules build lint fmt unit integration dist bench demo

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | awk -F':.*## ' '{ printf "%-12s %s\n", $$1, $$2 }'

test: setup lint-rust wasm-modules lint unit integration ## Set up, lint, and run every test

# Side by side, since optimising each keeps one core busy for minutes.
wasm-modules:
	$(MAKE) --jobs build-js-portable plugin

setup: ## Install the pinned tools into the user's cache
	@$(RUN) true

lint: lint-rust lint-python ## Check formatting, lints and types
fmt: fmt-rust fmt-python ## Format the code
unit: unit-rust ## Run each package's own tests
build: ## Build what the tests in tests/ need
dist: ## Build the packages into dist/
bench: ## Run the benchmarks
demo: ## Show the product on a local control plane

# One run, so that there is one control plane.
integration: build ## Run the tests in tests/; ARGS go to pytest
	$(RUN) pytest $(ARGS)

.PHONY: lint-rust fmt-rust unit-rust lint-python fmt-python

lint-rust:
	cargo fmt --all --check
	$(RUN) cargo clippy --locked --workspace --all-targets -- -D warnings

fmt-rust:
	cargo fmt --all

unit-rust:
	$(RUN) cargo test --locked --workspace

lint-python:
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

fmt-python:
	$(RUN) ruff check --select I --fix
	$(RUN) ruff format

include $(sort $(wildcard */targets.mk))
