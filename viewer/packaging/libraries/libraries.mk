# The libraries that are linked in where the system has none to offer. A make of its own compiles them into
# $(OUT)/libraries.a with $(CC) and $(CXX), once their sources have been fetched. ports.mk says which and where.
include viewer/packaging/ports.mk

HERE := viewer/packaging/libraries
in_source = $(patsubst $(SOURCES)/%,%,$(foreach part,$(2),$(wildcard $(SOURCES)/$(1)/$(part))))

SDL_PARTS := . atomic cpuinfo file libm stdlib thread timer video video/yuv2rgb \
             $(if $(FOR_WINDOWS),core/windows events loadso/windows locale locale/windows render render/software \
                                 thread/windows timer/windows video/dummy video/windows,thread/generic timer/dummy)
PARTS_BUILT := $(READING_SOURCES) zlib/deflate.c zlib/trees.c \
    $(call in_source,libsdl2/src,$(SDL_PARTS:%=%/*.c) $(if $(FOR_WINDOWS),thread/generic/SDL_syscond.c)) \
    libsdl2-ttf/SDL_ttf.c $(call in_source,libsdl2-image,IMG*.c) harfbuzz/src/harfbuzz.cc \
    $(call in_source,freetype/src,$(patsubst %,base/ft%.c,base bbox bitmap debug glyph init mm stroke system) \
        autofit/autofit.c cff/cff.c gzip/ftgzip.c psaux/psaux.c pshinter/pshinter.c psnames/psnames.c sfnt/sfnt.c \
        smooth/smooth.c truetype/truetype.c) \
    $(filter-out %enc.c,$(call in_source,libwebp/src,dec/*.c utils/*.c $(foreach part,alpha_processing cpu dec \
        dec_clip_tables filters lossless rescaler upsampling yuv,dsp/$(part).c dsp/$(part)_sse2.c))) \
    $(filter-out %/pngtest.c,$(call in_source,libpng1.6,png*.c))

FLAGS := -Os -w -DNDEBUG -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections \
         $(call linked_in_includes,$(OUT)) $(READING_FLAGS)
$(OUT)/libsdl2/%: OWN := -include $(HERE)/sdl_settings.h
$(OUT)/libsdl2-ttf/%: OWN := -DTTF_USE_HARFBUZZ=1 -I$(SOURCES)/freetype/include -O2
$(OUT)/libsdl2-image/%: OWN := -DUSE_STBIMAGE $(addprefix -DLOAD_,BMP GIF JPG PNG WEBP) -DSDL_IMAGE_SAVE_JPG=0 \
                               -DSDL_IMAGE_SAVE_PNG=0 -I$(SOURCES)/libwebp/src -O2
$(OUT)/freetype/%: OWN := -DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB '-DFT_CONFIG_MODULES_H=<freetype_modules.h>' \
                          -I$(SOURCES)/freetype/include
$(OUT)/libwebp/%: OWN := -I$(SOURCES)/libwebp -DWEBP_EXTERN=extern
$(OUT)/zlib/% $(OUT)/cjson/%: OWN := -O2

$(OUT)/libraries.a: $(PARTS_BUILT:%=$(OUT)/%.o)
	@echo "AR $@"
	@rm -f $@
	@$(AR) qcs $@ $^

$(OUT)/%.c.o: $(SOURCES)/%.c | $(OUT)/pnglibconf.h
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(OWN) -c $< -o $@

# Built so, it needs nothing of C++'s own library.
$(OUT)/%.cc.o: $(SOURCES)/%.cc
	@mkdir -p $(@D)
	@$(CXX) $(FLAGS) -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHB_LEAN -DHB_MINI -DHAVE_FREETYPE \
	    $(if $(FOR_WINDOWS),,-DHAVE_PTHREAD) -I$(SOURCES)/freetype/include -c $< -o $@

$(OUT)/pnglibconf.h:
	@mkdir -p $(@D)
	@cp $(SOURCES)/libpng1.6/scripts/pnglibconf.h.prebuilt $@
