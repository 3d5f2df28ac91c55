PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
EXAMPLES := spacy_proto/data/examples

.PHONY: demo test lint

demo: $(READY)
	@cd $(EXAMPLES) && "$(abspath $(BIN))/spacy-proto" analyze lantern-protocol.txt lantern-gateway.pdf

# One thread a worker: PyTorch's threads would otherwise wait for each other's cores.
test: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist worksteal

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
