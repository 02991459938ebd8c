# `make lint` checks the layout and runs the linters; `make format` mends the layout.
# FILES="a.c b.h" narrows either to some C files.
LINT_PACKAGES := clang-format clang-tidy flake8 mypy shellcheck gcc-mingw-w64-x86-64-win32 $(if $(shell command -v npm),,npm)
TREE := formats recorder maps viewer examples tests
FILES ?= $(shell find $(TREE) -name '*.[ch]' -o -name '*.cpp')
TIDY_STAMPS = $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c %.cpp,$(FILES)))
NODE_TOOLS := $(BUILD)/node
PRETTIER = $(NODE_TOOLS)/node_modules/.bin/prettier --log-level warn 'viewer/web/**/*.{js,ts,css}'

.PHONY: lint lint-layers lint-c lint-scripts lint-page format

format: $(NODE_TOOLS)/installed
	@clang-format -i $(FILES)
	@$(PRETTIER) --write

lint:
	@$(MAKE) --no-print-directory $(PARALLEL) -k lint-layers lint-c lint-scripts lint-page

lint-layers:
	@awk -f .ci/layers.awk $(shell find formats maps recorder viewer -name '*.[ch]' ! -path 'viewer/packaging/*')

lint-c: $(TIDY_STAMPS)
	@clang-format --dry-run --Werror $(FILES)

# Test modules need no annotations; every other script is checked strictly.
lint-scripts:
	@$(PYTHON) -m flake8 $(TREE)
	@$(PYTHON) -m mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy --no-error-summary \
	    --scripts-are-modules --explicit-package-bases \
	    $(shell find $(TREE) -name '*.py' ! -name 'test_*' ! -path 'tests/support/*')
	@shellcheck .ci/run $(shell find .ci $(TREE) -name '*.sh')

$(NODE_TOOLS)/installed: viewer/web/package.json viewer/web/eslint.config.js
	@mkdir -p $(@D)
	@cp $^ $(@D)
	@npm install --prefix $(@D) --silent --no-audit --no-fund --ignore-scripts
	@touch $@

lint-page: $(NODE_TOOLS)/installed
	@$(PRETTIER) --check
	@$(NODE_TOOLS)/node_modules/.bin/eslint --config $(NODE_TOOLS)/eslint.config.js viewer/web --ignore-pattern '**/eslint.config.js'
	@for part in page engine; do $(NODE_TOOLS)/node_modules/.bin/tsc -p viewer/web/$$part/jsconfig.json || exit; done

TIDY_FLAGS = $(PROJECT_CPPFLAGS)
$(patsubst %,$(BUILD)/tidy/%.ok,$(wildcard */*/windows/*.c) tests/support/programs/ffmpeg_stand_in.c): \
    TIDY_FLAGS = --target=x86_64-w64-mingw32 -isystem /usr/x86_64-w64-mingw32/include -I. -D_XOPEN_SOURCE=700

$(BUILD)/tidy/%.ok: % .clang-tidy | $(GENERATED)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(if $(filter %.cpp,$<),-std=c++17,-std=c11) $(TIDY_FLAGS) >$@.log 2>&1 \
	    || { cat $@.log; exit 1; }
	@touch $@
