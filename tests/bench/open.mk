# The baselines of bench_open.py.
BENCH_NEEDS += $(BUILD)/bench/open_simdjson $(BUILD)/bench/open_cjson

$(BUILD)/bench/open_simdjson: tests/bench/open_simdjson.cpp
	@mkdir -p $(@D)
	@$(CXX) -std=c++17 -O2 -DNDEBUG $< -lsimdjson -o $@

$(BUILD)/bench/open_cjson: $(BUILD)/obj/tests/bench/open_cjson.o $(CORE)
	@mkdir -p $(@D)
	@$(LINK) $^ $(VIEWER_LIBS) -o $@
