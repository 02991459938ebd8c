# The built-in maps are compiled in: each maps/builtin/NAME.json becomes a row of a table.
BUILTIN_MAPS := $(sort $(wildcard maps/builtin/*.json))
GENERATED += $(BUILD)/generated/builtin_maps.inc

$(BUILD)/generated/builtin_maps.inc: maps/builtin/table.sh $(BUILTIN_MAPS)
	@mkdir -p $(@D)
	@sh maps/builtin/table.sh $(BUILTIN_MAPS) >$@

TEST_PACKAGES += tiled zstd

$(BUILD)/tests/map_memory_test: TEST_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
