# Lets this test make allocations fail.
$(BUILD)/tests/replay_memory_test: TEST_LDFLAGS := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

$(BUILD)/tests/json_parse_test: | $(BUILD)/tests/locales/de_DE
