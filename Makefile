PYTHON ?= python3
CORES ?= 4
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadscope

.PHONY: run install test test-quick lint bench schemas pins

run: install
	$(BIN)/snakemake --cores $(CORES)

install: .venv/run.installed

test: .venv/dev.installed
	$(PYTEST)

test-quick: .venv/dev.installed
	$(PYTEST) --quick --ignore tests/pipeline -rN

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

bench: install
	$(PIP) --constraint requirements/run.txt --editable ".[bench]"
	$(BIN)/python benchmarks/run.py

schemas: install
	$(BIN)/python -m ladders.config.schemas schemas

pins: PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
pins:
	$(PIN) --output-file requirements/run.txt
	$(PIN) --extra test --extra lint --constraint requirements/run.txt --output-file requirements/dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ladders needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || (rm -rf .venv; false)

.venv/run.installed: requirements/run.txt pyproject.toml | $(BIN)/python
	@echo "Installing into .venv. This takes a minute or two, once."
	$(PIP) --requirement requirements/run.txt --editable .
	@# Compile the kernels now, or the first jobs would each do it side by side.
	MPLBACKEND=agg $(BIN)/python -m ladders.pipeline.warm_up
	@touch $@

.venv/dev.installed: requirements/dev.txt .venv/run.installed
	$(PIP) --requirement requirements/dev.txt
	@touch $@
