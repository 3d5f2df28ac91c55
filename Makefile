PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PRODUCT := $(VENV)/.product
TOOLS := $(VENV)/.tools
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
EXAMPLES := spacy_proto/data/examples
# Without npm, the tests that need the Kaitai compiler are skipped.
KAITAI := $(if $(shell command -v npm),node_modules/.installed)
MIRROR := $(or $(SPACY_PROTO_MIRROR),../shared/data)

.PHONY: demo test lint quick

demo: $(PRODUCT)
	@cd $(EXAMPLES) && "$(abspath $(BIN))/spacy-proto" analyze lantern-protocol.txt lantern-gateway.pdf

# One thread a worker: PyTorch's threads would otherwise wait for each other's cores.
test: $(TOOLS) $(KAITAI)
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist worksteal

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# As in the tests, the documents come from a mirror: a check must not depend on other people's hosts.
quick: $(TOOLS)
ifeq ($(shell test -d "$(MIRROR)" && echo found),found)
	$(BIN)/python -m spacy project run quick . --vars.mirror "$(MIRROR)"
else
	@echo "SKIPPED the workflow quick: no mirror of the real documents: set SPACY_PROTO_MIRROR"
endif

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(PRODUCT): pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

$(TOOLS): pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev]"
	touch $@ $(PRODUCT)

# package.json pins the one package, and a lock file would add nothing.
node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
