PYTHON ?= python3
BIN := .venv/bin
FLOORS := .venv-floors
# The tested versions. `make test PINS=` takes the newest instead.
PINS ?= --constraint constraints.txt
INSTALL ?= $(BIN)/python -m pip install
NBVAL := --nbval --nbval-current-env

# The lectures are tested as users run them, with no number of threads chosen.
unexport OPENBLAS_NUM_THREADS MKL_NUM_THREADS OMP_NUM_THREADS
# Many container images set this, and the tests start Python hundreds of times.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab site test test-all quick lint test-floors notebooks bench bench-explorers

lab: .venv/.course
	$(BIN)/genmodels lab notebooks $(ARGS)

site: .venv/.tools
	$(BIN)/genmodels site build/site --from notebooks --serve $(ARGS)

# Three workers for two cores, since a browser's test spends much of its time waiting.
test: lint
	$(BIN)/pytest -n 3 --dist loadscope -m "not exhaustive" $(NBVAL) tests notebooks

test-all: test test-floors
	$(BIN)/pytest -n 2 --dist loadscope -m exhaustive tests

quick: lint
	$(BIN)/pytest -n 2 -q -m "not slow and not exhaustive" tests

lint: .venv/.tools node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx eslint genmodels
	npx tsc

test-floors: $(FLOORS)/.ready
	$(FLOORS)/bin/pytest -q -n 2 --dist loadscope --nbval-lax --nbval-current-env notebooks
	$(FLOORS)/bin/pytest -q -n 2 --dist loadscope -m floors --disable-warnings \
		tests/slides tests/test_jupyterlab.py

notebooks: .venv/.tools
	$(BIN)/python tools/refresh_notebooks.py $(ARGS)

bench: .venv/.tools
	$(BIN)/python benchmarks/core.py
	$(BIN)/python benchmarks/reader.py

bench-explorers: .venv/.tools
	$(BIN)/python benchmarks/explorers.py $(ARGS)
	$(BIN)/python benchmarks/browser.py
	$(BIN)/python benchmarks/static_site.py
	$(BIN)/python benchmarks/lectures.py
	$(BIN)/python benchmarks/slides.py
	$(BIN)/python benchmarks/students.py

.venv/.course: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "genmodels needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(INSTALL) --quiet $(PINS) --editable .
	touch $@

.venv/.tools: .venv/.course
	$(INSTALL) --quiet $(PINS) --editable ".[dev,homework,quiz,site]"
	touch $@

$(FLOORS)/.ready: .venv/.tools
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(FLOORS)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(FLOORS) \
		$$($(BIN)/python tools/floors.py) --editable . filelock nbval playwright pypdf pytest-xdist \
		"scikit-learn==1.9.*"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
