# `make fuzz [ONLY=name] [SECONDS=300]` runs each tests/fuzz/NAME_fuzz.c under libFuzzer, ASan and UBSan.
# It starts from tests/fuzz/seeds/NAME/, uses tests/fuzz/NAME.dict if there is one, and keeps its corpus and
# findings under $(BUILD)/fuzz/. `make test` runs every target over its seeds, with no libFuzzer.
FUZZ_PACKAGES += clang libclang-rt-dev
SECONDS ?= 300

FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
CHOSEN_FUZZ_NAMES := $(foreach name,$(FUZZ_NAMES),$(if $(findstring $(ONLY),$(name))$(if $(ONLY),,all),$(name)))
TEST_NEEDS += $(if $(findstring $(ONLY),tests/fuzz/test_seeds.py)$(if $(ONLY),,all), \
                   $(addprefix $(BUILD)/seeded/,$(FUZZ_NAMES)))

.PHONY: fuzz

$(BUILD)/seeded/%: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(BUILD)/obj/tests/fuzz/run_seeds.o $(BUILD)/obj/support.a $(CORE)
	@mkdir -p $(@D)
	@$(LINK) $^ $(VIEWER_LIBS) -o $@

$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(BUILD)/obj/support.a $(CORE)
	@mkdir -p $(@D)
	@$(LINK) -fsanitize=fuzzer $^ $(VIEWER_LIBS) -o $@

fuzz:
	@test -n "$(strip $(CHOSEN_FUZZ_NAMES))" || { echo "No such target. There are: $(FUZZ_NAMES)" >&2; exit 2; }
	@$(MAKE) --no-print-directory $(PARALLEL) CC=clang WERROR= BUILD=$(BUILD)/fuzz \
	    SANITIZE=address,undefined,float-cast-overflow CFLAGS='-O1 -g -fsanitize=fuzzer-no-link' \
	    $(addprefix $(BUILD)/fuzz/fuzzers/,$(CHOSEN_FUZZ_NAMES))
	@sh tests/fuzz/fuzz.sh $(BUILD)/fuzz $(SECONDS) $(CHOSEN_FUZZ_NAMES)
