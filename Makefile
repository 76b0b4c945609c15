PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: install demo test test-slow test-services lint docs

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt -e ".[dev]"
	touch $@

demo: $(INSTALLED)
	$(BIN)/recipe demo

test: $(INSTALLED)
	$(BIN)/pytest -q -m "not services and not slow" -n auto --maxprocesses 4 --dist loadfile

test-slow: $(INSTALLED)
	$(BIN)/pytest -q -m slow -n auto --maxprocesses 4

# Needs PostgreSQL, Chromium, Java and llama.cpp's llama-server; .ci/run installs them.
test-services: $(INSTALLED)
	$(BIN)/pytest -q -m services

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: $(INSTALLED)
	$(BIN)/sphinx-build --quiet --fresh-env --fail-on-warning --conf-dir docs . build/manual
