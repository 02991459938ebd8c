# The example game, its unit tests, `make demo` and `make play`.
HEIST_SOURCES := $(wildcard examples/heist/*.c)
HEIST_RULES := $(filter-out %/main.c %/recording.c %/settings.c,$(wildcard examples/heist/*.c))

all: $(BUILD)/heist

$(BUILD)/heist: $(call objects,$(HEIST_SOURCES)) $(BUILD)/libtrailback.a
	@echo "LD $@"
	@$(LINK) $^ $(VIEWER_LIBS) -o $@

$(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/heist_*_test.c)): $(call objects,$(HEIST_RULES))
