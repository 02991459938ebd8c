# Records a scene with a 3D navigation mesh and a disabled one, and then a scene with a 2D one.
extends SceneTree


func record(path, axes, node):
	var rec = load("res://trailback.gd").new()
	rec.auto_tick = false
	rec.record_navigation = true
	root.add_child(rec)
	rec.open(path, {"axes": axes})
	root.add_child(node)
	rec.tick(0)
	rec.navigation(node)
	rec.free()
	node.free()


func _initialize():
	yield(self, "idle_frame")
	var scene = Spatial.new()
	scene.translation = Vector3(10, 1, 0)
	for size in [4, 9]:
		var region = NavigationMeshInstance.new()
		region.navmesh = NavigationMesh.new()
		region.navmesh.set_vertices([Vector3(), Vector3(size, 0, 0), Vector3(size, 0, 2), Vector3(0, 0, 2)])
		region.navmesh.add_polygon([0, 1, 2, 3])
		region.enabled = size == 4
		scene.add_child(region)
	record("3d.json", "x-z", scene)

	var flat = NavigationPolygonInstance.new()
	flat.navpoly = NavigationPolygon.new()
	flat.navpoly.set_vertices([Vector2(), Vector2(4, 0), Vector2(4, 2)])
	flat.navpoly.add_polygon([0, 1, 2])
	flat.scale = Vector2(2, 2)
	record("2d.json", "x-y", flat)
	quit()
