# A package joins in through a targets.mk in its own folder. It adds prerequisites to the targets
# below, and its recipes run from the repository's root:
#
#     lint: lint-widget
#     .PHONY: lint-widget
#     lint-widget:
#     	$(RUN) widget-lint widget/

RUN := tools/run
SIDE_BY_SIDE := --jobs --output-sync --no-print-directory

# How the npm package and the plugin are built: `release`, `quick` or `dev`. See docs/development.md.
# Exported, for the tests that run make again.
export ROLLPROOF_PROFILE ?= $(if $(filter-out test% lint% unit% integration,$(MAKECMDGOALS)),release,quick)
ifneq ($(ROLLPROOF_PROFILE),$(filter release quick dev,$(ROLLPROOF_PROFILE)))
$(error ROLLPROOF_PROFILE must be release, quick or dev)
endif
WASM_PROFILE := $(patsubst release,wasm,$(ROLLPROOF_PROFILE))
PROFILE_STAMP := target/stamps/$(ROLLPROOF_PROFILE)
TARGET := $(or $(CARGO_TARGET_DIR),target)
PROGRAMS := target/programs
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# What every build of the engine is made from.
ENGINE := $(PROFILE_STAMP) Cargo.toml Cargo.lock engine/Cargo.toml engine/build.rs tools/wasm-cargo tools/wasm-small.toml \
	$(shell find engine/src engine/rules engine/schema tools/features -type f)

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help setup test build lint fmt unit integration dist bench demo

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | awk -F':.*## ' '{ printf "%-12s %s\n", $$1, $$2 }'

# The steps of a line run side by side, since many wait for a download or a cluster, or use one core.
# Incremental compilation only costs time where each crate is compiled once.
test: export CARGO_INCREMENTAL := 0
test: ## Set up, lint, and run every test
	$(MAKE) $(SIDE_BY_SIDE) build
	$(MAKE) $(SIDE_BY_SIDE) test-built test-meanwhile
	$(MAKE) $(SIDE_BY_SIDE) unit test-compiling

setup: ## Install the pinned tools into the user's cache
	@$(RUN) true

lint: lint-rust lint-python ## Check formatting, lints and types
fmt: fmt-rust fmt-python ## Format the code
unit: unit-rust ## Run each package's own tests
build: ## Build what the tests in tests/ need
dist: ## Build the packages into dist/
bench: ## Run the benchmarks
demo: ## Show the product on a local control plane

# More workers than cores, since a test mostly waits for its cluster. Each has a control plane of its own.
WORKERS ?= 3
PYTEST := $(RUN) pytest --numprocesses $(WORKERS) --dist loadfile
integration: build ## Run the tests in tests/; ARGS go to pytest
	$(PYTEST) $(ARGS)

.PHONY: test-built test-meanwhile test-compiling programs

# These tests must not run cargo, whose lock test-meanwhile holds for minutes.
test-built:
	ROLLPROOF_TEST_PROGRAMS=$(abspath $(PROGRAMS)) $(PYTEST) -m "not compiles"

# At the lowest priority, so that it takes only the time in which the tests wait.
test-meanwhile:
	nice -n 19 $(MAKE) lint unit-rust CARGO_TEST_FLAGS=--no-run

test-compiling:
	$(PYTEST) -m compiles

# Copies, since cargo replaces its own files while the tests run.
build: programs
programs:
	$(RUN) cargo build --locked --package rollproof-cli
	$(RUN) cargo build --locked --package rollproof --example plan_lines
	mkdir -p $(PROGRAMS)
	cp -f $(TARGET)/debug/rollproof $(TARGET)/debug/examples/plan_lines $(PROGRAMS)

# Makes a change of profile count as a change of source.
$(PROFILE_STAMP):
	rm -rf $(@D)
	mkdir -p $(@D)
	touch $@

.PHONY: lint-rust fmt-rust unit-rust lint-python fmt-python

lint-rust:
	cargo fmt --all --check
	$(RUN) cargo clippy --locked --workspace --all-targets -- -D warnings

fmt-rust:
	cargo fmt --all

# The command line apart, with the features that its users get, so that tests/ finds it built.
# The ignored tests are those that need the public data beside the checkout.
unit-rust:
	$(RUN) cargo test --locked $(CARGO_TEST_FLAGS) --workspace --exclude rollproof-cli \
		$(if $(wildcard ../shared/cases/argo),-- --include-ignored)
	$(RUN) cargo test --locked $(CARGO_TEST_FLAGS) --package rollproof-cli

lint-python:
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

fmt-python:
	$(RUN) ruff check --select I --fix
	$(RUN) ruff format

include $(sort $(wildcard */targets.mk))
