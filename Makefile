PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint envs/constraints.txt

.PHONY: demo test lint schema rehearse tune-recipe tune-choices tune-peers tune-defaults bench bench-accuracy bench-release bench-width bench-scaling bench-threads

demo: .venv/.installed
	$(BIN)/wordspace run demo

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

schema: .venv/.installed
	$(BIN)/wordspace schema > workflow/schemas/config.schema.yaml

rehearse: .venv/.installed
	$(BIN)/python -m benchmarks.rehearsal

tune-recipe tune-choices tune-peers tune-defaults: tune-%: .venv/.installed
	$(BIN)/python -m benchmarks.tuning.$*

bench: .venv/.installed-bench
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.calls

bench-accuracy bench-release bench-width bench-scaling bench-threads: bench-%: .venv/.installed
	$(BIN)/python -m benchmarks.$*

.venv/.installed: pyproject.toml envs/constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q workflow # as pip does for a wheel
	touch $@

.venv/.installed-%: .venv/.installed
	$(INSTALL) --editable '.[$*]'
	touch $@
