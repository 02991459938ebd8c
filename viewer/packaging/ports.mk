# What the builds for other platforms share. Their libraries are compiled from the system's own sources, which are
# fetched into $(PORTS). Builds that differ only in their compiler's settings can share that folder.
PORTS ?= $(BUILD)/ports
SOURCES := $(PORTS)/sources
SOURCE_PACKAGES := dpkg-dev
source_of = $(patsubst %,$(SOURCES)/%.fetched,$(1))

$(SOURCES)/%.fetched:
	@sh viewer/packaging/fetch_source.sh $* $(SOURCES)/$*
	@touch $@

# REQUIRE_ALL=1 makes it an error to go without any of them, or without a test.
go_without = $(if $(REQUIRE_ALL),echo 'Cannot go without $(1)' >&2; exit 1,echo 'Going on without $(1)' >&2)

# Fonts that are built in, cut down to Latin with the signs that the viewer uses. Other scripts are the system's.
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
