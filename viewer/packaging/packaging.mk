# `make install`, `make uninstall` and `make deb`. docs/install.md lists what goes where.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
DEB_DIR ?= $(BUILD)
DEB_PACKAGES := dpkg-dev
TEST_PACKAGES += $(DEB_PACKAGES) cmake desktop-file-utils groff-base

SHIPPED := $(BUILD)/trailback recorder amalgamation $(BUILD)/libtrailback-player.a $(BUILD)/libtrailback-player.so \
           $(BUILD)/font-licences.txt

$(BUILD)/font-licences.txt:
	@mkdir -p $(@D)
	@($(call list_licences,$(foreach each,$(FONT_LICENCES),$(if $(wildcard $(lastword $(subst =, ,$(each)))),$(each))))) >$@

.PHONY: install uninstall deb install-files deb-file

ifneq ($(filter setup,$(MAKECMDGOALS)),)
install deb: setup
endif

# Without `setup` nothing is fetched, so the web build is shipped only if it has been made.
WEB_GOAL = $(if $(filter setup,$(MAKECMDGOALS)),web-if-possible,$(if $(wildcard $(WEB)/index.html),web-files))

# A make of its own sees the libraries that `setup` has just installed.
install deb:
	@$(MAKE) --no-print-directory $(PARALLEL) $(SHIPPED) $(WEB_GOAL)
	@$(MAKE) --no-print-directory $(if $(filter deb,$@),deb-file,install-files)

# The scripts read these from the environment, where a path needs no quoting.
install-files uninstall: export INSTALL_PREFIX = $(PREFIX)
install-files uninstall: export INSTALL_LIBDIR = $(LIBDIR)
install-files uninstall: export INSTALL_ROOT = $(DESTDIR)
deb-file: export PACKAGE_FOLDER = $(DEB_DIR)
PACKAGING_SETTINGS = BUILD=$(BUILD) VERSION=$(VERSION) PLAYER_LIBS='$(strip $(VIEWER_LIBS))'

install-files: $(SHIPPED)
	@$(PACKAGING_SETTINGS) sh viewer/packaging/install.sh install

uninstall:
	@$(PACKAGING_SETTINGS) sh viewer/packaging/install.sh uninstall

deb-file: $(SHIPPED)
	@$(PACKAGING_SETTINGS) sh viewer/packaging/deb.sh
