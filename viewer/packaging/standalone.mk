# `make standalone` builds a player for a game to ship on Linux, with every library but libc and libm inside it.
STANDALONE := $(BUILD)/standalone
STANDALONE_WORK := $(PORTS)/standalone
STANDALONE_PACKAGES := g++ python3 $(SOURCE_PACKAGES)

# The rest is the ordinary build's own objects, since the libraries' sources are those of the system's headers.
STANDALONE_OBJECTS := $(call objects,$(filter-out %/letters.c %/font_finder_fontconfig.c,$(CORE_SOURCES)) $(LINKED_IN_SOURCES))

.PHONY: standalone standalone-files standalone-sources standalone-if-possible

$(STANDALONE_WORK)/libraries.a: $(LINKED_IN_RULES) $(call source_of,$(LINKED_IN))
	+@$(call make_libraries,CC='$(CC)' CXX='$(CXX)')

$(STANDALONE)/libtrailback-player.so: $(STANDALONE_OBJECTS) $(STANDALONE_WORK)/libraries.a
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(LINK) $(call as_shared,$(@F)) $(ONLY_OUR_EXPORTS) -Wl,--gc-sections,--no-undefined -s $^ -lm -pthread -o $@

$(STANDALONE)/trailback_player.h: viewer/trailback_player.h
	@mkdir -p $(@D)
	@cp $< $@

$(STANDALONE)/licences.txt: LICENSE $(call source_of,$(LINKED_IN))
	@mkdir -p $(@D)
	@($(call list_licences,$(LINKED_IN_LICENCES) $(FONT_LICENCES))) >$@

standalone-files: $(addprefix $(STANDALONE)/,libtrailback-player.so trailback_player.h licences.txt)

standalone-sources:
	@sh .ci/packages.sh check $(STANDALONE_PACKAGES)
	@$(MAKE) -s --no-print-directory $(call source_of,$(LINKED_IN))

standalone:
	@$(MAKE) --no-print-directory standalone-sources
	@$(MAKE) --no-print-directory $(PARALLEL) standalone-files
	@echo "Wrote $(STANDALONE)/libtrailback-player.so; ship licences.txt with it."

standalone-if-possible:
	@if $(MAKE) -s --no-print-directory standalone-sources; then $(MAKE) --no-print-directory $(PARALLEL) standalone-files; \
	else $(call go_without,the self-contained player); fi
