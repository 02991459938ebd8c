BENCH_NEEDS += $(BUILD)/bench/desk_ghosts

$(BUILD)/bench/desk_ghosts: $(call objects,tests/bench/desk_ghosts.c) $(FRONT) $(CORE)
	@mkdir -p $(@D)
	@$(LINK) $^ $(VIEWER_LIBS) -o $@
