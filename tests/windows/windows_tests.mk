# What the tests of the Windows build need: a Wine of their own, and two programs that stand in for others.
# Without the preloader, a start fails whenever Linux happens to put Wine's heap where Windows has its own data.
WINE_PACKAGES := wine wine64 wine64-preloader
WINE_PREFIX := $(abspath $(WINDOWS_WORK))/wine
WINDOWS_HELPERS := $(addprefix $(BUILD)/tests/windows/,scripted_game.exe recap_game.exe ffmpeg.exe)

.PHONY: windows-test windows-test-needs wine-if-possible

$(WINE_PREFIX)/ready:
	@echo "Setting up Wine"
	@mkdir -p $(@D)
	@export WINEPREFIX=$(@D) WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' DISPLAY= && \
	    wineboot --init >/dev/null 2>&1 && wineserver --wait
	@touch $@

$(BUILD)/tests/windows/scripted_game.exe: tests/recorder/scripted_game.c $(WINDOWS)/trailback.dll
$(BUILD)/tests/windows/recap_game.exe: tests/support/programs/recap_game.c $(WINDOWS)/trailback-player.dll
$(BUILD)/tests/windows/ffmpeg.exe: tests/support/programs/ffmpeg_stand_in.c
$(WINDOWS_HELPERS):
	@mkdir -p $(@D)
	@$(WINDOWS_COMPILE) -I. -Irecorder -Iviewer $^ -o $@

windows-test-needs: $(WINE_PREFIX)/ready windows-files $(WINDOWS_HELPERS) $(BUILD)/tests/recap_game

wine-if-possible:
	@if sh .ci/packages.sh check $(WINE_PACKAGES) && $(MAKE) -s --no-print-directory windows-sources; then \
	    $(MAKE) --no-print-directory $(PARALLEL) windows-test-needs; else $(call go_without,the Windows build); fi

windows-test:
	@$(MAKE) --no-print-directory windows-sources
	@$(MAKE) --no-print-directory $(PARALLEL) all windows-test-needs
	@$(RUN_TESTS) --only tests/windows/
