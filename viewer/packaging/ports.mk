# What the builds for other platforms share. Their libraries are compiled from the system's own sources, which are
# fetched into $(PORTS). Builds that differ only in their compiler's settings can share that folder.
PORTS ?= $(BUILD)/ports
SOURCES := $(PORTS)/sources
SOURCE_PACKAGES := dpkg-dev
source_of = $(patsubst %,$(SOURCES)/%.fetched,$(1))

$(SOURCES)/%.fetched:
	@sh viewer/packaging/fetch_source.sh $* $(SOURCES)/$*
	@touch $@

# Every port reads files with these.
READING_LIBRARIES := cjson zlib expat libzstd
READING_SOURCES := cjson/cJSON.c $(addprefix zlib/,adler32.c crc32.c inflate.c inffast.c inftrees.c zutil.c) \
    $(addprefix expat/expat/lib/,xmlparse.c xmlrole.c xmltok.c) \
    $(addprefix libzstd/lib/common/,entropy_common.c error_private.c fse_decompress.c xxhash.c zstd_common.c) \
    $(addprefix libzstd/lib/decompress/,huf_decompress.c zstd_ddict.c zstd_decompress.c zstd_decompress_block.c)
READING_INCLUDES := $(addprefix -isystem $(SOURCES)/,cjson zlib expat/expat/lib libzstd/lib)
READING_FLAGS := -Iviewer/packaging/libraries -DZSTD_DISABLE_ASM -DZSTD_NO_INLINE -DZSTD_STRIP_ERROR_STRINGS \
                 -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT -DXML_MIN_SIZE
READING_LICENCES := Trailback=LICENSE cJSON=$(SOURCES)/cjson/LICENSE zlib=$(SOURCES)/zlib/LICENSE \
                    Expat=$(SOURCES)/expat/expat/COPYING Zstandard=$(SOURCES)/libzstd/LICENSE

# Where there is no browser to do it, they set text and decode images with these as well.
LINKED_IN := $(READING_LIBRARIES) libsdl2 libsdl2-ttf libsdl2-image freetype harfbuzz libpng1.6 libwebp
LINKED_IN_LICENCES := $(READING_LICENCES) SDL=$(SOURCES)/libsdl2/LICENSE.txt SDL_ttf=$(SOURCES)/libsdl2-ttf/LICENSE.txt \
    SDL_image=$(SOURCES)/libsdl2-image/LICENSE.txt FreeType=$(SOURCES)/freetype/docs/FTL.TXT \
    HarfBuzz=$(SOURCES)/harfbuzz/COPYING libpng=$(SOURCES)/libpng1.6/LICENSE libwebp=$(SOURCES)/libwebp/COPYING
linked_in_includes = $(READING_INCLUDES) -DXML_STATIC -DCJSON_HIDE_SYMBOLS -isystem $(1) \
    $(addprefix -isystem $(SOURCES)/,libsdl2/include libsdl2-ttf libsdl2-image libpng1.6 harfbuzz/src)
LINKED_IN_RULES := $(wildcard viewer/packaging/libraries/*)
# What stands in for libunistring and fontconfig there.
LINKED_IN_SOURCES := formats/platform/own_letters/letters.c $(BUILD)/generated/letter_tables.c \
                     viewer/raster/desktop/font_finder_folders.c

$(BUILD)/generated/letter_tables.c: formats/platform/own_letters/tables.py
	@mkdir -p $(@D)
	@$(PYTHON) $< >$@

# $(call make_libraries,SETTINGS) is the recipe of a libraries.a.
make_libraries = $(MAKE) -s -f viewer/packaging/libraries/libraries.mk PORTS=$(PORTS) OUT=$(@D) $(1) $@

# REQUIRE_ALL=1 makes it an error to go without any of them, or without a test.
go_without = $(if $(REQUIRE_ALL),echo 'Cannot go without $(1)' >&2; exit 1,echo 'Going on without $(1)' >&2)

# The fonts that are built in. A page has them cut down to Latin with the signs that the viewer uses. Other scripts are the system's.
FONT_PACKAGES := python3-fonttools python3-brotli fonts-inter fonts-material-design-icons-iconfont
INTER := /usr/share/fonts/opentype/inter/Inter
ICON_FONT := /usr/share/fonts/truetype/material-design-icons-iconfont/MaterialIcons-Regular.ttf
FONT_LETTERS := 20-7e,a0-17f,218-21b,2010-203a,20ac,2122,2190-2193,2212,221a,2264,2265,25be,fffd
FONT_LICENCES := Inter=/usr/share/doc/fonts-inter/copyright \
                 Material-Icons=/usr/share/doc/fonts-material-design-icons-iconfont/copyright \
                 Apache-2.0=/usr/share/common-licenses/Apache-2.0

# $(call cut_font,WEIGHT,LETTERS,OPTIONS)
cut_font = $(PYTHON) -m fontTools.subset $(INTER)-$(1).otf --unicodes=$(2) $(3) --output-file=$@

# $(call list_licences,NAME=FILE ...) prints them under their names.
list_licences = for each in $(1); do printf '==== %s ====\n\n' "$${each%%=*}"; cat "$${each\#*=}" || exit; echo; done
