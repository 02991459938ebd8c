# `make windows` cross-builds the recorder for 64-bit Windows; `make windows-test` runs its tests under Wine.
WINDOWS_PACKAGES := gcc-mingw-w64-x86-64-win32 \
                    $(if $(filter windows-test,$(MAKECMDGOALS)),wine wine64 jq python3 python3-jsonschema)
WINDOWS_CC ?= x86_64-w64-mingw32-gcc
WINDOWS_COMPILE = $(WINDOWS_CC) -std=c11 -O2 $(WARNINGS)
WINDOWS := $(BUILD)/windows
WINE_SETTINGS = WINEPREFIX=$(abspath $(WINDOWS)/wine) WINEDEBUG=-all LC_ALL=C.UTF-8
# Debian's `wine` script prints advice at every start; the program behind it does not.
WINE ?= $(firstword $(wildcard /usr/lib/wine/wine64) wine)

.PHONY: windows windows-test

windows: $(WINDOWS)/trailback.dll $(WINDOWS)/trailback.h

ifneq ($(filter setup,$(MAKECMDGOALS)),)
$(WINDOWS)/trailback.dll: | setup
endif

$(WINDOWS)/trailback.h: recorder/trailback.h
	@mkdir -p $(@D)
	@cp $< $@

# Also writes the import library, libtrailback.dll.a.
$(WINDOWS)/trailback.dll: $(AMALGAMATION)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(WINDOWS_COMPILE) -DTRAILBACK_BUILD_DLL -shared -s $< -Wl,--out-implib,$(@D)/libtrailback.dll.a -o $@

$(WINDOWS)/scripted_game.exe: tests/recorder/scripted_game.c $(WINDOWS)/trailback.dll
	@$(WINDOWS_COMPILE) -I. -Irecorder $< -L$(@D) -ltrailback -o $@

# The server is kept up between the tests' many short runs, and stopped after them.
windows-test: windows $(WINDOWS)/scripted_game.exe
	@$(MAKE) --no-print-directory $(PARALLEL) all
	@export $(WINE_SETTINGS) && mkdir -p "$$WINEPREFIX" && wineserver -p && trap 'wineserver -k' EXIT && \
	    $(WINE) wineboot --init >/dev/null 2>&1 && \
	    TRAILBACK_BUILD=$(abspath $(BUILD)) TRAILBACK_GAME='$(WINE) "$(abspath $(WINDOWS))/scripted_game.exe"' \
	    $(PYTHON) tests/run.py --only recorder/test_recording
