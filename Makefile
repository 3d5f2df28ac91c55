PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
EXAMPLES := spacy_proto/data/examples
# Without npm, the tests that need the Kaitai compiler are skipped.
KAITAI := $(if $(shell command -v npm),node_modules/.installed)

.PHONY: demo test lint

demo: $(READY)
	@cd $(EXAMPLES) && "$(abspath $(BIN))/spacy-proto" analyze lantern-protocol.txt lantern-gateway.pdf

# One thread a worker: PyTorch's threads would otherwise wait for each other's cores.
test: $(READY) $(KAITAI)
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

# package.json pins the one package, and a lock file would add nothing.
node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
