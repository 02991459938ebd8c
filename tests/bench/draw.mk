BENCH_NEEDS += $(BUILD)/bench/draw_frames
BENCH_PACKAGES += python3-pil
CAIRO_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags cairo))

$(BUILD)/obj/tests/bench/draw_frames.o $(BUILD)/tidy/tests/bench/draw_frames.c.ok: PROJECT_CPPFLAGS += $(CAIRO_CFLAGS)

$(BUILD)/bench/draw_frames: $(call objects,tests/bench/draw_frames.c tests/support/wanderers.c) $(CORE)
	@mkdir -p $(@D)
	@$(LINK) $^ $(VIEWER_LIBS) $(shell pkg-config --libs cairo) -o $@

BENCH_NEEDS += $(BUILD)/bench/long_watch

$(BUILD)/bench/long_watch: $(call objects,tests/bench/long_watch.c) $(CORE)
	@mkdir -p $(@D)
	@$(LINK) $^ $(VIEWER_LIBS) -o $@
