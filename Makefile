PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint benchmark examples

demo: $(VENV)/.demo
	$(BIN)/stepsolve explain examples/soil.csv --predict 20
	@mkdir -p build
	@$(BIN)/stepsolve explain examples/soil.csv --predict 20 -o build/soil.pdf
	@echo && echo "The same solution, typeset with its plot: build/soil.pdf"

test: $(VENV)/.test
	$(BIN)/pytest -n auto

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/.test
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.demo: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[pdf]"
	@touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	@touch $@ $(VENV)/.demo

examples: $(VENV)/.demo
	$(BIN)/stepsolve explain examples/chapter-a.toml -o examples/chapter-a.md
	$(BIN)/stepsolve explain examples/chapter-b.toml -o examples/chapter-b.md
