PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: install demo test test-services lint

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt -e ".[dev]"
	touch $@

demo: $(INSTALLED)
	$(BIN)/recipe demo

test: $(INSTALLED)
	$(BIN)/pytest -q -m "not services"

# Needs PostgreSQL, Chromium, Java and llama.cpp's llama-server; .ci/run installs them.
test-services: $(INSTALLED)
	$(BIN)/pytest -q -m services

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
