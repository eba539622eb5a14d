BIN := .venv/bin
# The first supported Python, unless PYTHON names one. A .venv of another version is made again.
FIND := import os, sys; (3, 11) <= sys.version_info < (3, 14) and print("%d.%d" % sys.version_info[:2], os.path.realpath(sys.executable))
FOUND := $(shell for python in $(or $(PYTHON),$(BIN)/python python3 python3.13 python3.12 python3.11); do $$python -c '$(FIND)' 2>/dev/null | grep . && break; done)
ifeq ($(FOUND),)
$(error wordspace needs Python 3.11 to 3.13, and $(or $(PYTHON),python3) is none of them. Get one with `uv python install 3.13` or from python.org, or name it with PYTHON=PATH)
endif
VENV := .venv/.python-$(firstword $(FOUND))
PIP := $(BIN)/python -m pip install --quiet

.PHONY: demo install verify test lint lock schema rehearse tune-recipe tune-choices tune-peers tune-defaults bench bench-accuracy bench-release bench-width bench-scaling bench-threads bench-centring

demo: .venv/.installed
	$(BIN)/wordspace run demo

install: .venv/.installed

verify: .venv/.installed
	$(BIN)/wordspace verify

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

lock: .venv/.installed-dev
	$(BIN)/python envs/lock.py

schema: .venv/.installed
	$(BIN)/wordspace schema > workflow/schemas/config.schema.yaml

rehearse: .venv/.installed
	$(BIN)/python -m benchmarks.rehearsal

tune-recipe tune-choices tune-peers tune-defaults: tune-%: .venv/.installed
	$(BIN)/python -m benchmarks.tuning.$*

bench: .venv/.installed-bench
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.calls

bench-accuracy bench-release bench-width bench-scaling bench-threads bench-centring: bench-%: .venv/.installed
	$(BIN)/python -m benchmarks.$*

$(VENV):
	grep -qs '^version = $(firstword $(FOUND))\.' .venv/pyvenv.cfg && test -x $(BIN)/pip || "$(wordlist 2,$(words $(FOUND)),$(FOUND))" -m venv --clear .venv
	touch $@

.venv/.installed: $(VENV) pyproject.toml envs/lock.txt
	sed '/^# The rest/q' envs/lock.txt > .venv/lock.txt
	$(PIP) --require-hashes --requirement .venv/lock.txt
	$(PIP) --no-deps --no-build-isolation --editable .
	$(BIN)/python -m compileall -q workflow # as pip does for a wheel
	touch $@

.venv/.installed-dev: .venv/.installed
	$(PIP) --require-hashes --requirement envs/lock.txt
	touch $@

.venv/.installed-bench: .venv/.installed
	$(PIP) --editable '.[bench]'
	touch $@
