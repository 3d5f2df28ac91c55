PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
EXAMPLES := spacy_proto/data/examples

.PHONY: demo test lint

demo: $(READY)
	@cd $(EXAMPLES) && "$(abspath $(BIN))/spacy-proto" analyze lantern-protocol.txt lantern-gateway.pdf

test: $(READY)
	$(BIN)/python -m pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
