BENCH_NEEDS += $(BUILD)/bench/record_cost

$(BUILD)/bench/record_cost: $(BUILD)/obj/tests/bench/record_cost.o $(BUILD)/libtrailback.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(VIEWER_LIBS) -o $@
