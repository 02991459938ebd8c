# The fonts that are built in. Where Debian's are missing, fontconfig is asked for the nearest.
BUILD_PACKAGES += fonts-inter fonts-material-design-icons-iconfont fonts-dejavu-core
nearest_font = $(shell fc-match -f '%{file}' 'Inter,Noto Sans,DejaVu Sans,sans-serif:weight=$(1):slant=0:scalable=true')
FONT_regular ?= $(or $(wildcard $(INTER)-Regular.otf),$(call nearest_font,80))
FONT_bold ?= $(or $(wildcard $(INTER)-SemiBold.otf),$(call nearest_font,180))
FONT_icons ?= $(or $(wildcard $(ICON_FONT)),$(shell fc-list -f '%{file}\n' 'Material Icons' | grep -m 1 'tf$$'),/dev/null)

$(FONT_SOURCES): $(BUILD)/generated/font_%.c: | libraries-present
	@mkdir -p $(@D)
	@[ -r '$(FONT_$*)' ] || { echo 'There is no font to build in; install Inter, or set FONT_$*.' >&2; exit 1; }
	@{ printf '#include <stddef.h>\nconst unsigned char font_$*[] = {\n'; \
	   od -An -v -tu1 '$(FONT_$*)' | sed 's/[0-9][0-9]*/&,/g'; \
	   printf '0};\nconst size_t font_$*_size = sizeof font_$* - 1;\n'; } >$@
