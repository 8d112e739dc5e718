# Every target does its own set-up. Pass options to the server with: make run ARGS="--host 0.0.0.0"
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-hosting lint bench assets browser lock

run: assets
	$(BIN)/perceptron-lab serve $(ARGS)

test: assets browser
	$(BIN)/pytest -n 2 --dist loadfile --ignore tests/hosting $(ARGS)

# Needs PostgreSQL and nginx installed. The tests start their own, on free loopback ports.
test-hosting: assets browser
	$(BIN)/pytest -n 2 --dist loadfile --postgres tests/hosting tests/store tests/classroom tests/lab tests/web $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# All benchmarks, or some: make bench ARGS="training upload"
bench: assets browser
	$(BIN)/python -m tests.benchmarks $(ARGS)

assets: .venv/installed
	$(BIN)/python -m tools.vendor
	$(BIN)/python -m tools.catalogues

browser: .venv/installed
	$(BIN)/python -m tools.browser

lock: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev pyproject.toml -o requirements.txt

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11 or later is needed. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv==0.14.0

.venv/installed: $(BIN)/uv pyproject.toml requirements.txt
	$(BIN)/uv pip install --compile-bytecode --python $(BIN)/python -r requirements.txt -e .
	touch $@
