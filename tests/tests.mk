# `make test` runs every tests/unit/NAME_test.c (cmocka) and every tests/*/test_NAME.py.
# `make test ONLY=text` runs those whose path holds that text.
TEST_PACKAGES += libcmocka-dev python3 python3-jsonschema python3-numpy python3-pil python3-xlib jq xvfb x11-xkb-utils xdotool xclip \
                 ffmpeg fonts-noto-core fonts-noto-cjk

UNIT_SOURCES := $(wildcard tests/unit/*_test.c)
CHOSEN_UNITS := $(foreach source,$(UNIT_SOURCES),$(if $(findstring $(ONLY),$(source))$(if $(ONLY),,all),$(source)))
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(CHOSEN_UNITS))
SUPPORT := $(BUILD)/obj/support.a
RUN_TESTS = TRAILBACK_BUILD=$(abspath $(BUILD)) TRAILBACK_SANITIZE=$(SANITIZE) TRAILBACK_WINE=$(WINE_PREFIX) \
            $(PYTHON) tests/run.py --jobs $(JOBS)

.PHONY: test test-programs

$(SUPPORT): $(call objects,$(wildcard tests/support/*.c))
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) rcs $@ $^

# A fragment gives a test more to link by adding prerequisites, and flags through TEST_LDFLAGS.
$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(SUPPORT) $(FRONT) $(CORE)
	@mkdir -p $(@D)
	@$(LINK) $(TEST_LDFLAGS) $(filter %.o,$^) -Wl,--start-group $(filter %.a,$^) -Wl,--end-group \
	    -lcmocka $(VIEWER_LIBS) -o $@

$(BUILD)/tests/recap_game: $(BUILD)/obj/tests/support/programs/recap_game.o $(BUILD)/libtrailback-player.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(VIEWER_LIBS) -o $@

test-programs: $(BUILD)/tests/recap_game all $(UNIT_TESTS) $(TEST_NEEDS)

test:
	@$(MAKE) --no-print-directory $(PARALLEL) test-programs web-if-possible
	@$(if $(SANITIZE),,$(MAKE) --no-print-directory standalone-if-possible wine-if-possible)
	@command -v chromium >/dev/null || { $(call go_without,the tests in a browser: there is no chromium); }
	@$(RUN_TESTS) --only '$(ONLY)'
