# The team example. It links the recorder alone.
SKIRMISH_SOURCES := $(wildcard examples/skirmish/*.c)

all: $(BUILD)/skirmish

$(BUILD)/skirmish: $(call objects,$(SKIRMISH_SOURCES)) $(BUILD)/libtrailback.a
	@echo "LD $@"
	@$(LINK) $^ -lm -pthread -o $@
