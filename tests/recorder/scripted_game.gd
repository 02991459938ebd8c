# Makes the calls listed in calls.json on the Godot recorder.
extends SceneTree


# From the C struct's members, where "", a negative number and nobody clear a field.
func as_godot_has_it(entity):
	for key in entity:
		if str(entity[key]) in ["", "-1", "-1.0", "4294967295", "4294967295.0"]:
			entity[key] = null
		elif key in ["owner", "carried_by"]:
			entity[key] = int(entity[key])
	return entity


func vectors(xyz):
	var points = []
	for i in range(0, xyz.size(), 3):
		points.append(Vector3(xyz[i], xyz[i + 1], xyz[i + 2]))
	return points


func _initialize():
	var file = File.new()
	file.open("calls.json", File.READ)
	var rec = load("res://trailback.gd").new()
	for words in parse_json(file.get_as_text()):
		var method = words.pop_front()
		if method in ["spawn", "move", "face", "teleport", "despawn", "die", "describe", "state", "stat", "kill"]:
			words[0] = int(words[0])
		if method == "kill":
			words[1] = int(words[1])
		if method in ["spawn", "describe"] and words.size() > 1:
			words[1] = as_godot_has_it(words[1])
		if method in ["shape", "area"]:
			words[1] = vectors(words[1])
		if method in ["wall", "mesh"]:
			words[0] = vectors(words[0])
		if method == "mesh":
			words[1] = Array(PoolIntArray(words[1]))
		if method == "round":
			method = "round_begin"
		if method in ["move", "teleport"]:
			words = [words[0], Vector3(words[1], words[2], words[3] if words[3] != null else NAN)]
		if method == "crash":
			OS.kill(OS.get_process_id())
		rec.callv(method, words)
	rec.free()
	quit()
