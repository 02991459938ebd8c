# `make web` builds the viewer for browsers: $(WEB)/index.html, which `trailback share` fills, and the element.
WEB := $(BUILD)/web
WEB_WORK := $(PORTS)/web
WEB_PACKAGES := clang lld wasi-libc libclang-rt-dev-wasm32 binaryen zopfli esbuild $(SOURCE_PACKAGES) $(FONT_PACKAGES)
BROWSER_PACKAGES := chromium firefox-esr
WEB_CC ?= clang
WEB_FILES := $(addprefix $(WEB)/,index.html trailback-player.js licences.txt)

WEB_SOURCES := $(PORTABLE_SOURCES) $(call sources_in,formats/platform/web viewer/raster/web viewer/export viewer/desk viewer/web) \
               $(addprefix viewer/cli/,web_main.c arguments.c options.c playback_options.c analysis_options.c terminal.c)
WEB_OBJECTS := $(WEB_SOURCES:%.c=$(WEB_WORK)/obj/%.o) $(READING_SOURCES:%.c=$(WEB_WORK)/lib/%.o)

# Without the last, clang 14 crashes on bulk memory; and without -nostdlibinc it falls back on this system's headers.
WEB_TARGET := --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -mmutable-globals \
              -ftls-model=local-exec
WEB_COMPILE = $(WEB_CC) $(WEB_TARGET) -nostdlibinc -isystem /usr/include/wasm32-wasi -fno-math-errno \
              $(READING_INCLUDES) $(WEB_TUNING)
# Every byte is in every shared page, so only what runs for each sample or pixel is built for speed. The rest is not
# inlined either, since a browser optimises a function only for its next call.
WEB_TUNING := -Oz -fno-inline-functions
WEB_HOT_PARTS := formats/base/% formats/json/% formats/replay/% maps/mesh/% maps/contours viewer/raster/% \
                 viewer/scene/floor_plan viewer/scene/trails viewer/scene/trail_walk viewer/scene/history_% \
                 viewer/playback/presence viewer/playback/match_level viewer/analysis/route viewer/web/web_host
$(foreach part,$(WEB_HOT_PARTS),$(WEB_WORK)/obj/$(part).o): WEB_TUNING := -O2

$(WEB_WORK)/obj/%.o: %.c | $(call source_of,$(READING_LIBRARIES)) $(GENERATED)
	@mkdir -p $(@D)
	@echo "CC $< (web)"
	@$(WEB_COMPILE) -std=c11 $(WARNINGS) -Wno-missing-prototypes -Wno-missing-field-initializers -I. -I$(BUILD)/generated \
	    -D_XOPEN_SOURCE=700 -DTRAILBACK_PROGRAM_VERSION='"$(VERSION)"' -MMD -MP -c $< -o $@

$(WEB_WORK)/lib/%.o: $(call source_of,$(READING_LIBRARIES))
	@mkdir -p $(@D)
	@$(WEB_COMPILE) -w -DNDEBUG $(READING_FLAGS) -DDYNAMIC_CRC_TABLE -c $(SOURCES)/$*.c -o $@

-include $(shell find $(WEB_WORK)/obj -name '*.d' 2>/dev/null)

# Asyncify lets a call pause in these imports; see engine/module.js. It takes any call through a pointer for one
# that might, which costs size and speed in all its callers, unless it is told that these never do.
PAUSING_IMPORTS := job_pause job_resume file_open file_read image_decode
NEVER_PAUSING := vfprintf printf_core pad qsort* array_sort merge_sort fwrite fclose fflush __fseeko* __stdio* __toread \
                 __towrite __fwritex __shgetc __overflow __uflow cJSON_* inflate* XML_* ZSTD_* \
                 problems_add buffer_* renderer_in_bands touch_control gui_* paint_text paint_paragraph strokes_draw*
with_commas = $(subst $() ,$(comma),$(strip $(1)))

$(WEB_WORK)/built/viewer.wasm.gz: $(WEB_OBJECTS) viewer/web/web.mk
	@mkdir -p $(@D)
	@echo "LD $(@:.gz=)"
	@$(WEB_CC) $(WEB_TARGET) -mexec-model=reactor -Wl,--max-memory=2147483648,--export=__stack_pointer \
	    -Wl,--export=malloc,--export=free $(WEB_OBJECTS) -o $(WEB_WORK)/linked.wasm
	@wasm-opt $(WEB_WORK)/linked.wasm --strip-dwarf --asyncify -Os -ocimfs 0 -o $(@:.gz=) \
	    --pass-arg='asyncify-imports@$(call with_commas,$(PAUSING_IMPORTS:%=browser.%))' \
	    --pass-arg='asyncify-removelist@$(call with_commas,$(NEVER_PAUSING))'
	@zopfli --i5 $(@:.gz=)

$(WEB_WORK)/built/regular.woff2 $(WEB_WORK)/built/semibold.woff2: viewer/packaging/ports.mk
	@mkdir -p $(@D)
	@$(call cut_font,$(if $(findstring regular,$(@F)),Regular,SemiBold),$(FONT_LETTERS),--flavor=woff2 --no-hinting)

$(WEB_WORK)/built/icons.woff2:
	@mkdir -p $(@D)
	@cp $(subst truetype,woff,$(ICON_FONT:.ttf=.woff2)) $@

$(WEB_WORK)/built/licences.txt.gz: LICENSE $(call source_of,$(READING_LIBRARIES))
	@mkdir -p $(@D)
	@($(call list_licences,$(READING_LICENCES) wasi-libc=/usr/share/doc/wasi-libc/copyright $(FONT_LICENCES))) >$(@:.gz=)
	@gzip -9nfk $(@:.gz=)

BUNDLE = NODE_PATH=$(abspath $(WEB_WORK)) esbuild --bundle --minify --target=es2022 --log-level=warning \
         --loader:.gz=base64 --loader:.woff2=base64
WEB_SCRIPTS := $(wildcard viewer/web/*/*.js viewer/web/*/*.css) viewer/web/engine/rehearsal.json
WEB_BUILT := $(addprefix $(WEB_WORK)/built/,viewer.wasm.gz regular.woff2 semibold.woff2 icons.woff2 licences.txt.gz worker.txt)

$(WEB_WORK)/built/worker.txt: $(WEB_SCRIPTS)
	@mkdir -p $(@D)
	@$(BUNDLE) viewer/web/engine/worker.js >$@

$(WEB)/trailback-player.js: $(WEB_BUILT)
	@$(BUNDLE) --loader:.css=text --banner:js='/* Trailback $(VERSION). Its licences are in licences.txt. */' \
	    viewer/web/page/element.js --outfile=$@

$(WEB)/index.html: viewer/web/index.html $(WEB_BUILT)
	@mkdir -p $(@D)
	@$(BUNDLE) viewer/web/page/main.js --outfile=$(WEB_WORK)/main.js
	@$(BUNDLE) viewer/web/page/page.css --outfile=$(WEB_WORK)/page.css
	@FILL_VERSION=$(VERSION) FILL_ICON=$$(base64 -w 0 viewer/packaging/trailback.svg) FILL_STYLE_FILE=$(WEB_WORK)/page.css \
	    FILL_SCRIPT_FILE=$(WEB_WORK)/main.js awk -f viewer/packaging/fill.awk $< >$@

$(WEB)/licences.txt: $(WEB_WORK)/built/licences.txt.gz
	@mkdir -p $(@D)
	@cp $(<:.gz=) $@

.PHONY: web web-files web-tools web-sources web-if-possible

web:
	@$(MAKE) --no-print-directory $(PARALLEL) all web-sources
	@$(MAKE) --no-print-directory $(PARALLEL) web-files
	@echo "Wrote $(WEB)/index.html; \`$(BUILD)/trailback share FILE -o page.html\` now works."

web-files: $(WEB_FILES)

web-tools:
	@sh .ci/packages.sh check $(WEB_PACKAGES)

web-sources: web-tools
	@$(MAKE) -s --no-print-directory $(call source_of,$(READING_LIBRARIES))

# Only what cannot be had is forgiven, and never a failure to build.
web-if-possible:
	@if $(MAKE) -s --no-print-directory web-sources; then $(MAKE) --no-print-directory $(PARALLEL) web-files; \
	else $(call go_without,the web build: `trailback share` will not work until `make setup web` does); fi
