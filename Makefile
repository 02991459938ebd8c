# Everything is built under $(BUILD). Each folder's own rules are in its *.mk files.
VERSION := 1.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
# The folder under formats/platform/ whose files are built, with those of desktop/.
PLATFORM ?= posix
# The folder under viewer/raster/ that sets text and decodes images.
RASTER ?= desktop
PYTHON ?= /usr/bin/python3
JOBS ?= $(shell nproc 2>/dev/null || echo 2)
MACOS := $(filter Darwin,$(shell uname))
HOMEBREW := $(if $(MACOS),$(shell brew --prefix 2>/dev/null))
comma := ,

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wvla -Wundef $(if $(WERROR),-Werror)
# SANITIZE=address,undefined instruments everything; give it a BUILD folder of its own.
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)

VIEWER_MODULES := sdl2 SDL2_ttf SDL2_image fontconfig freetype2 libcjson zlib libzstd expat libpng
MODULE_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(VIEWER_MODULES) 2>/dev/null))
VIEWER_LIBS := $(shell pkg-config --libs $(VIEWER_MODULES) 2>/dev/null) -lunistring $(if $(MACOS),-liconv) -lm -pthread $(LDLIBS)

PROJECT_CPPFLAGS = -I. -I$(BUILD)/generated -Irecorder -Iviewer -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 \
                   -DTRAILBACK_PROGRAM_VERSION='"$(VERSION)"' $(MODULE_CFLAGS) \
                   $(if $(MACOS),-D_DARWIN_C_SOURCE -isystem $(HOMEBREW)/include) $(CPPFLAGS)
PROJECT_CFLAGS = -std=c11 -fPIC -fvisibility=hidden -fno-math-errno -ftree-vectorize $(WARNINGS) $(SANITIZER_FLAGS) $(CFLAGS)
LINK = $(CC) $(SANITIZER_FLAGS) $(CFLAGS) $(if $(MACOS),-L$(HOMEBREW)/lib,-Wl$(comma)--as-needed) $(LDFLAGS)
# $(call as_shared,NAME) are the flags of a shared library that programs will look for under that name.
as_shared = $(if $(MACOS),-dynamiclib -install_name @rpath/$(1),-shared -Wl$(comma)-soname$(comma)$(1))

sources_in = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# What the viewer, the embeddable player and the tests share. Never installed.
PORTABLE_SOURCES := $(call sources_in,formats/base formats/json formats/replay formats/import formats/convert maps \
                                      $(addprefix viewer/,playback analysis widgets scene player)) \
                    $(sort $(wildcard formats/platform/*.c viewer/raster/*.c))
FONT_SOURCES := $(patsubst %,$(BUILD)/generated/font_%.c,regular bold icons)
CORE_SOURCES := $(PORTABLE_SOURCES) $(FONT_SOURCES) $(filter-out %/font_finder_folders.c, \
                $(call sources_in,formats/platform/desktop formats/platform/$(PLATFORM) viewer/raster/$(RASTER)))
CORE := $(BUILD)/obj/core.a

# Fragments add to these: Debian packages for `make setup`, generated headers, and what `make test` needs.
BUILD_PACKAGES :=
TEST_PACKAGES :=
GENERATED :=
TEST_NEEDS :=

include viewer/packaging/ports.mk $(sort $(wildcard recorder/*.mk maps/*.mk viewer/*.mk examples/*.mk))
include viewer/web/web.mk $(addprefix viewer/packaging/,standalone.mk windows/windows.mk packaging.mk)
include $(sort $(wildcard tests/*/*.mk))
include tests/tests.mk .ci/setup.mk .ci/lint.mk

$(BUILD)/obj/%.o: %.c | libraries-present $(GENERATED)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(PROJECT_CPPFLAGS) $(PROJECT_CFLAGS) -MMD -MP -c $< -o $@

$(CORE): $(call objects,$(CORE_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
