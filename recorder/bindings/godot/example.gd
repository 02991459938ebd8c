# Walks 10 steps to the right and 4 up the screen. Run it with `godot --fixed-fps 60 -s example.gd`.
extends SceneTree


class Walker:
	extends Node2D

	var rec
	var id
	var frame = 0

	func _ready():
		rec.open("walk.json", {"title": "A walk", "tags": {"build": 12}})
		id = rec.track(self, {"name": "Zoë", "team": "walkers", "color": Color(0, 1, 0)})
		rec.camera("corner", {"name": "Corner", "pos": Vector2(11, 0), "heading": 180, "fov": 60, "range": 1.5})

	func _physics_process(_delta):
		if frame > 7 * 60:
			rec.close("Arrived")
			get_tree().quit()
		var walked = frame / 30.0
		position = Vector2(min(walked, 10), -max(walked - 10, 0))
		rotation = 0.0 if walked <= 10 else -PI / 2
		rec.state(id, "speed", 2)
		if frame == 5 * 60:
			rec.cut("corner")
			rec.event("Turn", {"subject": id, "key": true, "data": {"after": 0.5}})
		frame += 1


func _initialize():
	var walker = Walker.new()
	walker.rec = load("res://trailback.gd").new()
	root.add_child(walker.rec)
	root.add_child(walker)
