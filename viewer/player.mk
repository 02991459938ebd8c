# The embeddable player. Both libraries show nothing but trailback_player_* to a game.
PLAYER_OBJECT := $(BUILD)/obj/viewer/player/trailback_player.o
# Apple's linker needs neither: it makes hidden names local by itself.
OBJCOPY ?= objcopy
ONLY_OUR_EXPORTS := -Wl,--version-script=viewer/player/exports.map

all: $(BUILD)/libtrailback-player.a $(BUILD)/libtrailback-player.so

$(BUILD)/libtrailback-player.a: $(PLAYER_OBJECT) $(CORE)
	@echo "AR $@"
	@$(LD) -r $^ -o $(BUILD)/obj/player-whole.o
	@$(if $(MACOS),,$(OBJCOPY) --localize-hidden $(BUILD)/obj/player-whole.o)
	@rm -f $@
	@$(AR) rcs $@ $(BUILD)/obj/player-whole.o

$(BUILD)/libtrailback-player.so.$(VERSION): $(PLAYER_OBJECT) $(CORE)
	@echo "LD $@"
	@$(LINK) $(call as_shared,libtrailback-player.so.1) $(if $(MACOS),,$(ONLY_OUR_EXPORTS)) \
	    $^ $(VIEWER_LIBS) -o $@

$(BUILD)/libtrailback-player.so: $(BUILD)/libtrailback-player.so.$(VERSION)
	@ln -sf $(<F) $@.1
	@ln -sf $(<F) $@
