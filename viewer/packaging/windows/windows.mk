# `make windows` cross-builds everything for 64-bit Windows, and zips it. `make windows-test` tests it under Wine.
WINDOWS := $(BUILD)/windows
WINDOWS_WORK := $(PORTS)/windows
WINDOWS_ZIP := $(BUILD)/trailback-$(VERSION)-windows.zip
WINDOWS_HERE := viewer/packaging/windows
WINDOWS_PACKAGES := gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 python3 python3-pil librsvg2-bin zip $(WEB_PACKAGES)
WINDOWS_CC ?= x86_64-w64-mingw32-gcc
windows_tool = $(WINDOWS_CC:gcc=$(1))

# MinGW's isnan narrows every double, and its stack is not aligned for the AVX registers that gcc spills there.
WINDOWS_COMPILE = $(WINDOWS_CC) -std=c11 -O2 $(WARNINGS) -Wno-float-conversion -Wa,-muse-unaligned-vector-move
WINDOWS_CPPFLAGS = -I. -I$(BUILD)/generated -Irecorder -Iviewer -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -D_POSIX_THREAD_SAFE_FUNCTIONS \
                   -DTRAILBACK_PROGRAM_VERSION='"$(VERSION)"' -DSDL_MAIN_HANDLED \
                   $(call linked_in_includes,$(WINDOWS_WORK)) -isystem $(SOURCES)/freetype/include
WINDOWS_LINK = $(WINDOWS_CC) -static -s -Wl,--gc-sections
WINDOWS_LIBS := -lwinpthread $(addprefix -l,gdi32 imm32 ole32 oleaut32 uuid version winmm setupapi)
windows_objects = $(patsubst %.c,$(WINDOWS_WORK)/obj/%.o,$(1))

WINDOWS_CORE := $(call windows_objects,$(filter-out formats/platform/posix/% %/font_finder_fontconfig.c,$(CORE_SOURCES)) \
                                       $(LINKED_IN_SOURCES) $(call sources_in,formats/platform/windows))
WINDOWS_START := $(call windows_objects,$(WINDOWS_HERE)/entry.c) $(WINDOWS_WORK)/resources.o
WINDOWS_FILES := $(addprefix $(WINDOWS)/,trailback.exe trailback.com heist.exe heist.com trailback.dll trailback.h \
                                         trailback-player.dll trailback_player.h licences.txt) \
                 $(WEB_FILES:$(BUILD)/%=$(WINDOWS)/%)

.PHONY: windows windows-files windows-sources windows-if-possible

$(call windows_objects,viewer/cli/main.c examples/heist/main.c): WINDOWS_CPPFLAGS += -Dmain=program_main -Wno-missing-prototypes

$(WINDOWS_WORK)/obj/%.o: %.c | $(WINDOWS_WORK)/libraries.a $(GENERATED)
	@mkdir -p $(@D)
	@echo "CC $< (Windows)"
	@$(WINDOWS_COMPILE) -fno-math-errno -ftree-vectorize $(WINDOWS_CPPFLAGS) -MMD -MP -c $< -o $@

-include $(shell find $(WINDOWS_WORK)/obj -name '*.d' 2>/dev/null)

$(WINDOWS_WORK)/libraries.a: $(LINKED_IN_RULES) $(call source_of,$(LINKED_IN))
	+@$(call make_libraries,FOR_WINDOWS=1 CC=$(WINDOWS_CC) CXX=$(call windows_tool,g++) AR=$(call windows_tool,ar))

$(WINDOWS_WORK)/trailback.ico: viewer/packaging/trailback.svg
	@mkdir -p $(@D)
	@rsvg-convert --width 256 --height 256 $< --output $(@:.ico=.png)
	@$(PYTHON) -c 'import sys, PIL.Image; PIL.Image.open(sys.argv[1]).save(sys.argv[2])' $(@:.ico=.png) $@

$(WINDOWS_WORK)/resources.o: $(addprefix $(WINDOWS_HERE)/program.,rc manifest) $(WINDOWS_WORK)/trailback.ico
	@$(call windows_tool,windres) -I $(<D) -I $(@D) $< $@

$(WINDOWS)/trailback.exe: $(call windows_objects,viewer/cli/main.c $(FRONT_SOURCES)) $(WINDOWS_CORE)
$(WINDOWS)/heist.exe: $(call windows_objects,$(HEIST_SOURCES)) $(addprefix $(WINDOWS_WORK)/,recorder.o player.o)
$(WINDOWS)/trailback.exe $(WINDOWS)/heist.exe: $(WINDOWS_START) $(WINDOWS_WORK)/libraries.a
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(WINDOWS_LINK) -mwindows -municode -Wl,--stack,8388608 $(filter %.o,$^) $(filter %.a,$^) $(WINDOWS_LIBS) -o $@

$(WINDOWS)/%.com: $(WINDOWS_HERE)/launcher.c
	@mkdir -p $(@D)
	@$(WINDOWS_COMPILE) -s $< -o $@

$(WINDOWS_WORK)/recorder.o: $(AMALGAMATION)
	@mkdir -p $(@D)
	@$(WINDOWS_COMPILE) -c $< -o $@

# The game has functions of the same names as some of ours.
$(WINDOWS_WORK)/player.o: $(WINDOWS_CORE)
	@$(call windows_tool,ld) -r $^ -o $@
	@$(call windows_tool,objcopy) --wildcard $(patsubst %,--keep-global-symbol='%*',trailback_ font_ .refptr.) $@

# Each also writes its import library, libNAME.dll.a.
$(WINDOWS)/trailback.dll: $(AMALGAMATION)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(WINDOWS_COMPILE) -DTRAILBACK_BUILD_DLL -shared -s $< -Wl,--out-implib,$(@D)/libtrailback.dll.a -o $@

$(WINDOWS)/trailback-player.dll: $(WINDOWS_CORE) $(WINDOWS_WORK)/libraries.a
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(WINDOWS_LINK) -shared $(ONLY_OUR_EXPORTS) $^ $(WINDOWS_LIBS) -Wl,--out-implib,$(@D)/libtrailback-player.dll.a -o $@

$(WINDOWS)/trailback.h: recorder/trailback.h
$(WINDOWS)/trailback_player.h: viewer/trailback_player.h
$(WEB_FILES:$(BUILD)/%=$(WINDOWS)/%): $(WINDOWS)/%: $(BUILD)/%
$(WINDOWS)/trailback.h $(WINDOWS)/trailback_player.h $(WEB_FILES:$(BUILD)/%=$(WINDOWS)/%):
	@mkdir -p $(@D)
	@cp $< $@

$(WINDOWS)/licences.txt: LICENSE $(call source_of,$(LINKED_IN))
	@mkdir -p $(@D)
	@($(call list_licences,$(LINKED_IN_LICENCES) MinGW-w64=/usr/share/doc/mingw-w64-common/copyright $(FONT_LICENCES))) >$@

$(WINDOWS_ZIP): $(WINDOWS_FILES) $(wildcard docs/*.md)
	@rm -f $@
	@cd $(WINDOWS) && zip -q $(abspath $@) $(WINDOWS_FILES:$(WINDOWS)/%=%) lib*.dll.a
	@zip -qr $@ README.md docs

windows-files: $(WINDOWS_ZIP)

windows-sources:
	@sh .ci/packages.sh check $(WINDOWS_PACKAGES)
	@$(MAKE) -s --no-print-directory $(call source_of,$(LINKED_IN))

windows-if-possible:
	@if $(MAKE) -s --no-print-directory windows-sources; then $(MAKE) --no-print-directory $(PARALLEL) windows-files && \
	    echo "Wrote $(WINDOWS)/ and $(WINDOWS_ZIP)"; else $(call go_without,the viewer for Windows); fi

# The recorder takes the compiler alone.
windows:
	@$(MAKE) --no-print-directory $(WINDOWS)/trailback.dll $(WINDOWS)/trailback.h
	@$(MAKE) --no-print-directory windows-if-possible
