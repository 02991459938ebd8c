# `make setup GOAL` installs the packages that GOAL needs. Nothing else ever installs.
.PHONY: setup libraries-present

wanted = $(filter $(1),$(MAKECMDGOALS))
SETUP_PACKAGES = $(BUILD_PACKAGES) $(if $(call wanted,test fuzz),$(TEST_PACKAGES)) \
                 $(if $(call wanted,lint),$(TEST_PACKAGES) $(BENCH_PACKAGES) $(LINT_PACKAGES)) \
                 $(if $(call wanted,bench),$(BENCH_PACKAGES)) $(if $(call wanted,fuzz),$(FUZZ_PACKAGES)) \
                 $(if $(call wanted,windows windows-test),$(WINDOWS_PACKAGES)) \
                 $(if $(call wanted,windows-test),$(TEST_PACKAGES) $(WINE_PACKAGES)) \
                 $(if $(call wanted,standalone),$(STANDALONE_PACKAGES)) \
                 $(if $(call wanted,deb),$(DEB_PACKAGES)) $(if $(call wanted,web),$(WEB_PACKAGES))
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

setup:
	@sh .ci/packages.sh install $(sort $(SETUP_PACKAGES))
	@$(if $(call wanted,test bench install deb),sh .ci/packages.sh try $(WEB_PACKAGES))
	@$(if $(call wanted,test),sh .ci/packages.sh try $(STANDALONE_PACKAGES) $(WINDOWS_PACKAGES) $(WINE_PACKAGES))
	@$(if $(call wanted,test bench),$(foreach browser,$(BROWSER_PACKAGES),sh .ci/packages.sh try $(browser);))

libraries-present:
	@pkg-config --exists $(VIEWER_MODULES) 2>/dev/null || sh .ci/packages.sh explain $(sort $(BUILD_PACKAGES))

# These goals build in a make of their own, which sees what `setup` has just installed.
ifneq ($(call wanted,setup),)
test demo play lint bench fuzz web web-if-possible standalone windows windows-test: setup
endif
