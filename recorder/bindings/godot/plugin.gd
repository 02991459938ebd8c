# Enabling the addon adds the recorder as an autoload. Only this file needs Godot 4: no script can be marked as
# an editor's in a way that Godot 3 reads too.
@tool
extends EditorPlugin

const AUTOLOAD = "Trailback"


func _enable_plugin():
	add_autoload_singleton(AUTOLOAD, get_script().resource_path.get_base_dir() + "/trailback.gd")


func _disable_plugin():
	remove_autoload_singleton(AUTOLOAD)
