PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
KERNEL_SOURCES := $(shell find csrc -type f)

# The tests run the `pycards` command, and cython-lint runs its own helpers, by name.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo build dev test test-durak test-portable test-others lint format bench
.PHONY: sanitized-build sanitize sanitize-briefly race-check fuzz mutations verify
.PHONY: install install-check install-check-briefly portability clean compiler python

demo: build
	@echo "The contest's example is won by player:"
	@$(BIN)/pycards durak solve examples/contest.txt
	@echo "1,000 random deals:"
	@$(BIN)/pycards durak deal -n 1000 --seed 1 | $(BIN)/pycards durak solve --summary >/dev/null

build: $(VENV)/.built
dev: $(VENV)/.built $(VENV)/.dev

# These spend their time in the reference's Python, on tiny positions, to check rules that all builds share.
EXHAUSTIVE := every_endgame or every_position or every_small or cards_and_keys or evident_verdicts or running_out \
	or piled_on or share_bounds or jokers_in_an_endgame or fewest_winning_replies or larger_hands

# These test what stands above the search, and is the same in both builds.
ABOVE_THE_SOLVER := io/test_notation.py io/test_records.py io/test_sheets.py io/test_stray_lines.py batch \
	play/test_match.py play/test_open_hands.py play/test_review.py play/test_session.py \
	$(patsubst %,test_%.py,array_checks arrays checker examples pettingzoo pictures resources)

# In parts, which `make --jobs` runs side by side.
test: test-others test-durak test-portable

test-others: dev
	$(BIN)/pytest -q --ignore tests/durak

test-durak: dev
	$(BIN)/pytest -q tests/durak

test-portable: dev
	PYCARDS_KERNEL=portable $(BIN)/pytest -q -k "test_outcomes or not ($(EXHAUSTIVE))" tests/durak \
		$(ABOVE_THE_SOLVER:%=--ignore tests/durak/%)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(filter-out %.h,$(KERNEL_SOURCES)) $(wildcard training/*/*.pyx training/*/*.pxi)
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --concise $(subst /,.,$(basename $(wildcard pycards/*.pyi)))

format: dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# Builds a copy of the package in build/$(1), with the compiler flags $(2).
instrumented = rm -rf build/$(1)/pycards && CFLAGS="-fno-wrapv -fno-sanitize-recover=all $(2)" \
	PYCARDS_CFLAGS="-O1 -g1" $(BIN)/python setup.py --quiet build --build-lib build/$(1) --build-temp build/$(1)-objects

# Python is not instrumented, so the runtime must be preloaded, and what Python never frees is no leak.
ASAN_ENV := ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=2 PYTHONMALLOC=malloc

SANITIZED_PYTEST = $(ASAN_ENV) LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) \
	$(BIN)/pytest -q --capture=sys -o pythonpath="build/sanitize ."

sanitized-build: dev
	$(call instrumented,sanitize,-fsanitize=address -fsanitize=undefined)

sanitize: sanitized-build
	$(SANITIZED_PYTEST) -k "not ($(EXHAUSTIVE))" tests/durak tests/juch tests/cartel
	PYCARDS_KERNEL=portable $(SANITIZED_PYTEST) tests/durak/kernel/test_outcomes.py

# What .ci/run has time for: the kernels that are handed users' data, and a test or more of each search.
BRIEF_TESTS := tests/juch tests/cartel $(addprefix tests/durak/, \
	io/test_positions.py io/test_fast_path.py test_array_checks.py test_view.py kernel/test_outcomes.py::test_answer_sets \
	test_misuse.py::test_the_kernel_checks_its_own_arguments \
	test_misuse.py::test_any_bytes_give_positions_or_placed_errors \
	kernel/test_transfers.py::test_cycles_with_a_tiny_table_and_after_stopped_searches \
	kernel/test_proof_numbers.py::test_proofs_at_each_point_of_a_game \
	test_strategy.py::test_strategies_at_each_point_of_a_game \
	kernel/test_threads.py::test_threads_grow_the_table_and_keep_its_entries_true \
	play/test_bot.py::test_it_plays_and_advises_under_every_rule_set)

sanitize-briefly: sanitized-build
	$(SANITIZED_PYTEST) -k "not ($(EXHAUSTIVE))" $(BRIEF_TESTS)
	PYCARDS_KERNEL=portable $(SANITIZED_PYTEST) tests/durak/kernel/test_outcomes.py::test_answer_sets

THREADED_TESTS := $(addprefix tests/durak/,kernel/test_threads.py kernel/test_stopping.py batch/test_pool.py)

# ThreadSanitizer cannot start if the kernel places memory too randomly, as newer ones do.
race-check: dev
	$(call instrumented,race-check,-fsanitize=thread)
	setarch -R env TSAN_OPTIONS=halt_on_error=1 LD_PRELOAD=$$($(CC) -print-file-name=libtsan.so) \
		$(BIN)/pytest -q --capture=sys --timeout=0 -o pythonpath="build/race-check ." $(THREADED_TESTS)

FUZZ_SECONDS ?= 600

# Needs clang, whose coverage hooks lead the fuzzer through the kernels too.
fuzz: dev
	$(PIP) install atheris
	export CC=clang; $(call instrumented,fuzz,-fsanitize=address -fsanitize=fuzzer-no-link)
	$(ASAN_ENV) PYTHONPATH=build/fuzz:. \
		LD_PRELOAD=$$($(BIN)/python -c "import atheris; print(atheris.path())")/asan_with_fuzzer.so \
		$(BIN)/python tests/fuzz.py build/corpus -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=build/

# Each wrong change to the Durak kernel in tests/mutations/changes.toml, or those in MUTATIONS, must fail its test.
mutations: dev
	$(BIN)/python tests/mutations/run.py $(MUTATIONS)

# Proves positions with the solver, and checks the strategies without it. SEED repeats a run.
verify: dev
	$(BIN)/python -m tests.verify $(SEED)

bench: dev
	$(BIN)/python -m compileall -q pycards
	$(BIN)/pytest -q --timeout=0 bench

# Into the active environment. Kernels left here would shadow the installed ones, and build/ may hold deleted files.
install: clean | compiler python
	PATH="$(subst $(CURDIR)/$(BIN):,,$(PATH))" $(PYTHON) -m pip install .

install-check: | $(VENV)/.created
	bash .ci/install-check --git-too

install-check-briefly: | $(VENV)/.created
	bash .ci/install-check

# Every other platform, or those in PLATFORMS: see docs/platforms.md.
portability: | $(VENV)/.created
	$(PIP) install --group build uv
	bash tests/portability/run $(PLATFORMS)

clean:
	rm -rf build dist *.egg-info pycards/*.so $(VENV)/.built

compiler:
	@command -v $(firstword $(CC)) >/dev/null || { \
		echo "pycards needs a C compiler, and '$(CC)' was not found. Install gcc or clang, then try again." >&2; \
		exit 1; }

# Stops with the message $(2) unless the Python statements $(1) succeed.
python_needs = @$(PYTHON) -c '$(1)' 2>/dev/null || { echo "pycards needs $(strip $(2))" >&2; exit 1; }

python:
	$(call python_needs,import sys; sys.exit(sys.hexversion < 0x030B0000),Python 3.11 or later.)
	$(call python_needs,import os; import sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h"), \
		Python's C headers. Install them (python3-dev or python3-devel) and try again.)

$(VENV)/.created: | compiler python
	$(call python_needs,import ensurepip; import venv,Python's venv module. Install it (python3-venv) and try again.)
	$(PYTHON) -m venv $(VENV)
	$(PIP) install "pip>=25.1"
	@touch $@

# New metadata needs a new editable install; an edited kernel only needs compiling.
$(VENV)/.built: pyproject.toml setup.py $(KERNEL_SOURCES) | $(VENV)/.created compiler
	$(if $(filter pyproject.toml setup.py,$?), \
		rm -rf build && $(PIP) install --group build \
		&& PYTHONWARNINGS=ignore $(PIP) install --no-build-isolation --editable ., \
		$(BIN)/python setup.py --quiet build_ext --inplace)
	@touch $@

# After the build, so that two pips never write to the environment at once.
$(VENV)/.dev: pyproject.toml | $(VENV)/.built
	$(PIP) install --group dev
	@touch $@
