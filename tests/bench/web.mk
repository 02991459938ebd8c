BENCH_NEEDS += $(BUILD)/bench/app_frames web-if-possible

$(BUILD)/bench/app_frames: $(call objects,tests/bench/app_frames.c) $(FRONT) $(CORE)
	@mkdir -p $(@D)
	@$(LINK) -Wl,--wrap=platform_core_count $^ $(VIEWER_LIBS) -o $@
