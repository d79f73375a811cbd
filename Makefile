PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
# The tests start the program hundreds of times, and uv leaves compiling to the first use.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test pytest test-slow lint results

demo: .venv/installed
	$(BIN)/puzzlesat solve jugs:8,5,3 --goal 4,4,0
	$(BIN)/puzzlesat solve kirkman:15
	$(BIN)/puzzlesat solve sylvester:15

test: lint pytest

pytest: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal

test-slow: .venv/installed-dev
	THOROUGH=1 $(BIN)/pytest -q -m "slow or hypothesis"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# About two hours on 2 cores. Run nothing else meanwhile. One page: make results PAGES=jugs
PAGES ?= pictures commands verify jugs schedules golfer_table weights events counting classes certificates compare suites sylvester sylvester_groups open_cells
results: .venv/installed-peers
	for page in $(PAGES); do $(BIN)/python benchmarks/$$page.py || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

# uv installs several times faster, but does not read pip's settings, such as a mirror.
.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(INSTALL) uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable ".[dev]" || $(INSTALL) --editable ".[dev]"
	$(INSTALL) --only-binary pyganak pyganak || echo "pyganak has no wheel here; its tests will skip"
	touch $@ .venv/installed

.venv/installed-peers: .venv/installed-dev
	$(INSTALL) --editable ".[peers]"
	touch $@
