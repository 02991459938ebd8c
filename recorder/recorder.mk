# The recorder. Both libraries are compiled from the amalgamation, so the drop-in is what gets tested.
RECORDER_SOURCES := $(addprefix formats/base/,text.c buffer.c number_spell.c color.c geometry.c date.c) \
                    formats/json/json_writer.c formats/convert/started.c \
                    $(addprefix formats/replay/,record.c record_types.c record_writer.c) \
                    $(sort $(wildcard recorder/*.c))
AMALGAMATION := $(BUILD)/amalgamation/trailback.c $(BUILD)/amalgamation/trailback.h
RECORDER_OBJECT := $(BUILD)/obj/recorder/trailback.o
RECORDER_SONAME := libtrailback.so.1

.PHONY: amalgamation recorder

all: recorder
amalgamation: $(AMALGAMATION)
# Needs a C compiler and none of the viewer's libraries.
recorder: $(BUILD)/libtrailback.a $(BUILD)/libtrailback.so

$(BUILD)/amalgamation/trailback.h: recorder/trailback.h
	@mkdir -p $(@D)
	@cp $< $@

$(BUILD)/amalgamation/trailback.c: recorder/amalgamate.awk $(RECORDER_SOURCES) \
                                   $(wildcard recorder/*.h formats/*/*.h)
	@mkdir -p $(@D)
	@LC_ALL=C awk -v version=$(VERSION) -f $< $(RECORDER_SOURCES) >$@

$(RECORDER_OBJECT): $(AMALGAMATION)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(CPPFLAGS) $(PROJECT_CFLAGS) -c $< -o $@

$(BUILD)/libtrailback.a: $(RECORDER_OBJECT)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/libtrailback.so.$(VERSION): $(RECORDER_OBJECT)
	@echo "LD $@"
	@$(LINK) $(call as_shared,$(RECORDER_SONAME)) $^ -pthread -o $@

$(BUILD)/libtrailback.so: $(BUILD)/libtrailback.so.$(VERSION)
	@ln -sf $(<F) $(@D)/$(RECORDER_SONAME)
	@ln -sf $(RECORDER_SONAME) $@
