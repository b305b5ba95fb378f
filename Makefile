PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
KERNEL_SOURCES := $(shell find csrc -type f)

# The tests run the `pycards` command, and cython-lint runs its own helpers, by name.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo build dev test lint format bench install install-check clean compiler

demo: build
	@echo "The contest's example is won by player:"
	@$(BIN)/pycards durak solve examples/contest.txt
	@echo "1,000 random deals:"
	@$(BIN)/pycards durak deal -n 1000 --seed 1 | $(BIN)/pycards durak solve --summary >/dev/null

build: $(VENV)/.built
dev: $(VENV)/.built $(VENV)/.dev

test: dev
	$(BIN)/pytest -q
	PYCARDS_KERNEL=portable $(BIN)/pytest -q tests/durak

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(filter-out %.h,$(KERNEL_SOURCES))
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --concise $(subst /,.,$(basename $(wildcard pycards/*.pyi)))

format: dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: dev
	$(BIN)/pytest -q bench

# Into the active environment. Kernels left here would shadow the installed ones, and build/ may hold deleted files.
install: clean | compiler
	PATH="$(subst $(CURDIR)/$(BIN):,,$(PATH))" $(PYTHON) -m pip install .

install-check: dev
	bash .ci/install-check

clean:
	rm -rf build dist *.egg-info pycards/*.so $(VENV)/.built

compiler:
	@command -v $(firstword $(CC)) >/dev/null || { \
		echo "pycards needs a C compiler, and '$(CC)' was not found. Install gcc or clang, then try again." >&2; \
		exit 1; }

$(VENV)/.created: | compiler
	@$(PYTHON) -c 'import sys; sys.exit("pycards needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)
	$(PIP) install "pip>=25.1"
	@touch $@

# New metadata needs a new editable install; an edited kernel only needs compiling.
$(VENV)/.built: pyproject.toml setup.py $(KERNEL_SOURCES) | $(VENV)/.created compiler
	$(if $(filter pyproject.toml setup.py,$?), \
		rm -rf build && $(PIP) install --group build && $(PIP) install --no-build-isolation --editable ., \
		$(BIN)/python setup.py --quiet build_ext --inplace)
	@touch $@

$(VENV)/.dev: pyproject.toml | $(VENV)/.created
	$(PIP) install --group dev
	@touch $@
