# The example game, its unit tests, `make demo` and `make play`.
HEIST_SOURCES := $(wildcard examples/heist/*.c examples/heist/display/*.c)
# The simulation alone, which needs neither Trailback nor SDL.
HEIST_RULES := $(filter-out %/main.c %/recording.c %/settings.c,$(wildcard examples/heist/*.c))
HEIST_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/heist_*_test.c))
DEMO_SEED ?= 41

.PHONY: demo play

all: $(BUILD)/heist

$(BUILD)/heist: $(call objects,$(HEIST_SOURCES) $(filter-out %icons.c,$(FONT_SOURCES))) \
                $(BUILD)/libtrailback.a $(BUILD)/libtrailback-player.a
	@echo "LD $@"
	@$(LINK) $^ $(VIEWER_LIBS) -o $@

$(HEIST_TESTS): $(call objects,$(HEIST_RULES))

demo:
	@$(MAKE) --no-print-directory $(PARALLEL) all
	$(BUILD)/heist --bots --seed $(DEMO_SEED) -o $(BUILD)/demo.json
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$(BUILD)/trailback $(BUILD)/demo.json --recap 30
else
	$(BUILD)/trailback render $(BUILD)/demo.json --camera overview --at 99 -o $(BUILD)/demo.png
	@echo "There is no display, so here is a picture of the match: $(abspath $(BUILD)/demo.png)"
endif

play:
	@$(MAKE) --no-print-directory $(PARALLEL) all
	$(BUILD)/heist -o $(BUILD)/replays/
