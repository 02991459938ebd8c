# The embeddable player. Both libraries show nothing but trailback_player_* to a game.
PLAYER_OBJECT := $(BUILD)/obj/viewer/player/trailback_player.o
OBJCOPY ?= objcopy

all: $(BUILD)/libtrailback-player.a $(BUILD)/libtrailback-player.so

$(BUILD)/libtrailback-player.a: $(PLAYER_OBJECT) $(CORE)
	@echo "AR $@"
	@$(LD) -r $^ -o $(BUILD)/obj/player-whole.o
	@$(OBJCOPY) --localize-hidden $(BUILD)/obj/player-whole.o
	@rm -f $@
	@$(AR) rcs $@ $(BUILD)/obj/player-whole.o

$(BUILD)/libtrailback-player.so.$(VERSION): $(PLAYER_OBJECT) $(CORE)
	@echo "LD $@"
	@$(LINK) -shared -Wl,-soname,libtrailback-player.so.1 -Wl,--version-script=viewer/player/exports.map \
	    $^ $(VIEWER_LIBS) -o $@

$(BUILD)/libtrailback-player.so: $(BUILD)/libtrailback-player.so.$(VERSION)
	@ln -sf $(<F) $@.1
	@ln -sf $(<F) $@
