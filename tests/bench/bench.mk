# `make bench` measures Trailback beside its baselines; ONLY=text picks benchmarks by name.
# The other fragments here add their programs, built as $(BUILD)/bench/NAME, to BENCH_NEEDS.
BENCH_PACKAGES += g++ time python3-numpy libcairo2-dev libsimdjson-dev xvfb xdotool

.PHONY: bench

bench:
	@$(MAKE) -s --no-print-directory $(PARALLEL) all $(BENCH_NEEDS) >&2
	@$(PYTHON) -m tests.bench.run --build $(BUILD) --only '$(ONLY)'
