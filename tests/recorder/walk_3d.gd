# The example's walk by a 3D node, which is freed a second before the end.
extends SceneTree


func _initialize():
	var rec = load("res://trailback.gd").new()
	var walker = Spatial.new()
	root.add_child(rec)
	root.add_child(walker)
	yield(self, "idle_frame")
	rec.auto_tick = false
	rec.open("walk.json", {"axes": "x-z"})
	rec.track(walker, {"color": Color(0, 1, 0)})
	for frame in range(7 * 60 + 1):
		var walked = frame / 30.0
		walker.translation = Vector3(min(walked, 10), 0, -max(walked - 10, 0))
		walker.rotation_degrees = Vector3(0, -90 if walked <= 10 else 0, 0)
		rec.tick(frame / 60.0)
	walker.free()
	rec.tick(8.0)
	quit()
