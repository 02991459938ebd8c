# The programs that the recorder's tests drive.
TEST_PACKAGES += binutils clang g++ locales mono-mcs love godot3-server
TEST_NEEDS += amalgamation godot unity \
              $(addprefix $(BUILD)/tests/,scripted_game scripted_game_no_threads locales/de_DE) \
              $(if $(SANITIZE),,$(BUILD)/tests/many_recorders)

SCRIPTED_GAME := $(BUILD)/obj/tests/recorder/scripted_game.o

$(BUILD)/tests/scripted_game: $(SCRIPTED_GAME) $(BUILD)/libtrailback.a
	@mkdir -p $(@D)
	@$(LINK) $^ -pthread -o $@

$(BUILD)/tests/scripted_game_no_threads: $(SCRIPTED_GAME) $(AMALGAMATION)
	@mkdir -p $(@D)
	@$(CC) $(PROJECT_CFLAGS) -DTRAILBACK_NO_THREADS $(filter-out %.h,$^) -o $@

$(BUILD)/tests/many_recorders: tests/recorder/many_recorders.c $(AMALGAMATION)
	@mkdir -p $(@D)
	@$(CC) -std=c11 -O1 -g -fsanitize=thread -Irecorder $(filter %.c,$^) -pthread -o $@

# A locale with a decimal comma, which few machines have installed.
$(BUILD)/tests/locales/de_DE:
	@mkdir -p $(@D)
	@localedef -i de_DE -f ISO-8859-1 $(abspath $@)

$(BUILD)/tests/recorder_faults_test $(BUILD)/tests/recorder_layout_test $(BUILD)/tests/recorder_queue_test \
    $(BUILD)/tests/recorder_system_test $(BUILD)/tests/recorder_tail_test: $(BUILD)/libtrailback.a
# The linker routes that one program's system calls through its own stand-ins.
$(BUILD)/tests/recorder_system_test: TEST_LDFLAGS := \
    $(foreach name,write fsync close pthread_create,-Wl,--wrap=$(name))
# This one hands a tail to the player, and hears every text that is drawn.
$(BUILD)/tests/player_words_test: $(BUILD)/libtrailback.a
$(BUILD)/tests/player_words_test: TEST_LDFLAGS := -Wl,--wrap=paint_text
