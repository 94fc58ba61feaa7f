PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest -n auto --dist loadgroup
PORT ?= 8000
# These are the commits of 1.0.0 and 1.1.0.
RELEASES := dba5542 5aae37b

NODE_TOOLS := typescript@7.1.2 @biomejs/biome@2.6.11 @types/node@22.20.8
NODE_BIN := $(VENV)/node_modules/.bin

.PHONY: serve test test-all findings check-python check-javascript vocabulary bench promises install

serve: $(VENV)/has-site
	$(BIN)/kaluki book -o build/book --serve --port $(PORT)

test: check-python check-javascript
	$(PYTEST)

test-all: $(VENV)/has-dev
	$(BIN)/python -m kaluki.findings --check
	$(PYTEST) tests/exhaustive tests/browser

findings: $(VENV)/has-dev
	$(BIN)/python -m kaluki.findings

check-python: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# As in pytest, what needs npm is left out where there is none, but never in CI.
ifeq ($(CI)$(shell command -v npm),)
check-javascript:
	@echo "LEFT OUT: npm is not installed, and checking the JavaScript needs it"
else
check-javascript: $(VENV)/node-tools
	$(NODE_BIN)/biome lint --error-on-warnings --config-path tests/javascript solver docs/programs
	$(NODE_BIN)/biome format --config-path tests/javascript solver
	for config in tests/javascript/tsconfig.*.json; do $(NODE_BIN)/tsc -p $$config || exit; done
endif

vocabulary: $(VENV)/has-site
	$(BIN)/python -m kaluki.site.vocabulary

bench: $(VENV)/has-bench
	$(BIN)/python tests/bench/run.py

promises: $(VENV)/has-dev $(RELEASES:%=build/releases/%/book)
	for commit in $(RELEASES); do KALUKI_RELEASE=$$commit $(PYTEST) tests/promises || exit; done

# A release is installed by its own Makefile, and builds its own book.
build/releases/%/book:
	mkdir -p $(@D)
	git archive $* | tar -x -C $(@D)
	$(MAKE) -C $(@D) install
	cd $(@D) && XDG_CACHE_HOME="$$PWD/cache" $(BIN)/kaluki book -o book

install: $(VENV)/has-site

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "kaluki needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/node-tools: Makefile | $(BIN)/python
	npm install --silent --no-save --no-package-lock --prefix $(VENV) $(NODE_TOOLS)
	touch $@

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary -c constraints.txt -e '.[$*]'
	touch $@
