# The tests import the package from an unpacked wheel, built without optimisation.
PYTHON_BUILD := target/python
PYTHON_SOURCES := pyproject.toml Cargo.toml Cargo.lock engine/Cargo.toml bindings-py/Cargo.toml \
	$(shell find engine/build.rs engine/rules engine/src engine/schema bindings-py/src bindings-py/python -name __pycache__ -prune -o -print)

lint: lint-py-package
fmt: py-types py-aio
build: py-wheel

.PHONY: api-py py-wheel py-types py-aio lint-py-package

py-wheel: $(PYTHON_BUILD)/.built

$(PYTHON_BUILD)/.built: $(PYTHON_SOURCES)
	rm -rf $(PYTHON_BUILD)
	$(RUN) maturin build --quiet --locked --profile dev --compatibility linux --out $(PYTHON_BUILD)
	$(RUN) python -m zipfile --extract $(PYTHON_BUILD)/*.whl $(PYTHON_BUILD)/site
	touch $@

py-types: ## Generate the Python package's types from the engine's
	$(RUN) python bindings-py/generate.py

py-aio: ## Generate rollproof.aio from the blocking functions
	$(RUN) python bindings-py/generate_aio.py

api-py: py-wheel ## Compare the Python package with api/python.txt; UPDATE_API=1 writes it
	PYTHONPATH=$(PYTHON_BUILD)/site $(RUN) python bindings-py/api.py

lint-py-package: py-wheel api-py
	$(RUN) python bindings-py/generate.py --check
	$(RUN) python bindings-py/generate_aio.py --check
	$(RUN) mypy --config-file bindings-py/mypy.ini
	PYTHONPATH=$(PYTHON_BUILD)/site $(RUN) stubtest --mypy-config-file bindings-py/mypy.ini rollproof._native
