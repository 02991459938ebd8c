# `make godot` lays the Godot recorder out as an addon, to copy over a project.
GODOT_ADDON := $(BUILD)/godot/addons/trailback

.PHONY: godot

godot:
	@rm -rf $(BUILD)/godot
	@mkdir -p $(GODOT_ADDON)
	@cp LICENSE $(addprefix recorder/bindings/godot/,plugin.cfg plugin.gd trailback.gd trailback_tail.gd) $(GODOT_ADDON)
