# `make lint` checks the layout and runs the linters; `make format` mends the layout.
# FILES="a.c b.h" narrows either to some C files.
LINT_PACKAGES := clang-format clang-tidy flake8 mypy shellcheck
TREE := formats recorder maps viewer examples tests
FILES ?= $(shell find $(TREE) -name '*.[ch]' -o -name '*.cpp')
TIDY_STAMPS = $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c %.cpp,$(FILES)))

.PHONY: lint lint-layers lint-c lint-scripts format

format:
	@clang-format -i $(FILES)

lint:
	@$(MAKE) --no-print-directory $(PARALLEL) -k lint-layers lint-c lint-scripts

lint-layers:
	@awk -f .ci/layers.awk $(shell find formats maps recorder viewer -name '*.[ch]')

lint-c: $(TIDY_STAMPS)
	@clang-format --dry-run --Werror $(FILES)

# Test modules need no annotations; every other script is checked strictly.
lint-scripts:
	@$(PYTHON) -m flake8 $(TREE)
	@$(PYTHON) -m mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy --no-error-summary \
	    --scripts-are-modules --explicit-package-bases \
	    $(shell find $(TREE) -name '*.py' ! -name 'test_*' ! -path 'tests/support/*')
	@shellcheck .ci/run $(shell find .ci $(TREE) -name '*.sh')

$(BUILD)/tidy/%.ok: % .clang-tidy | $(GENERATED)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(if $(filter %.cpp,$<),-std=c++17,-std=c11) $(PROJECT_CPPFLAGS) >$@.log 2>&1 \
	    || { cat $@.log; exit 1; }
	@touch $@
