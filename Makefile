# Each target sets up what it needs in .venv. Pass options with ARGS, as in `make test ARGS="-k gin"`.

VENV := .venv
BIN := $(VENV)/bin
PINS := deploy/constraints.txt
# A checksum and not a date, as the files of a newer ZIP can be dated before the last install.
NEEDS := $(firstword $(shell cat pyproject.toml $(PINS) | cksum))
# The first of these that is new enough makes the environment; `make run PYTHON=...` names another.
PYTHON := python3 python3.13 python3.12 python3.11 python

.PHONY: run test lint chaos bench screenshots

run: $(VENV)/.has-demo-$(NEEDS)
	@$(BIN)/rummy-bot $(ARGS)

# With bytecode kept, as the tests start the bot hundreds of times.
test: $(VENV)/.has-dev-$(NEEDS)
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: $(VENV)/.has-dev-$(NEEDS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

chaos: $(VENV)/.has-dev-$(NEEDS)
	$(BIN)/python -m tools.chaos $(ARGS)

bench: $(VENV)/.has-dev-$(NEEDS) $(VENV)/.has-bench-$(NEEDS)
	$(BIN)/python -m tools.benchmarks $(ARGS)

screenshots: $(VENV)/.has-dev-$(NEEDS)
	$(BIN)/python -m tools.screenshots $(ARGS)

# An empty file marks each extra as installed, until the dependencies change.
$(VENV)/.has-%-$(NEEDS): | $(BIN)/pip
	@echo "Installing into $(VENV); the first time takes a minute or two."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint $(PINS) --editable ".[$*]"
	@rm -f $(VENV)/.has-$* $(VENV)/.has-$*-* && touch $@

$(BIN)/pip:
	@for python in $(PYTHON); do \
		if "$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
			"$$python" -m venv $(VENV) && exit; \
			echo "Python cannot make $(VENV); on Debian or Ubuntu, install python3-venv and try again." >&2; exit 1; \
		fi; \
	done; \
	echo "The bot needs Python 3.11 or newer; install it from python.org, or name yours with PYTHON=/path/to/python." >&2; exit 1
