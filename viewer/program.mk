# The `trailback` program.
BUILD_PACKAGES += gcc libc6-dev pkg-config libsdl2-dev libsdl2-ttf-dev libsdl2-image-dev libfontconfig-dev \
                  libcjson-dev zlib1g-dev libzstd-dev libexpat1-dev libpng-dev libunistring-dev

FRONT_SOURCES := $(filter-out viewer/cli/main.c viewer/cli/web_main.c,$(call sources_in,$(addprefix viewer/,export desk window cli)))
FRONT := $(BUILD)/obj/front.a

all: $(BUILD)/trailback

$(FRONT): $(call objects,$(FRONT_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/trailback: $(BUILD)/obj/viewer/cli/main.o $(FRONT) $(CORE)
	@echo "LD $@"
	@$(LINK) $^ $(VIEWER_LIBS) -o $@
