# Makes the calls listed in calls.json on the Godot recorder.
extends SceneTree


func _initialize():
	var file = File.new()
	file.open("calls.json", File.READ)
	var rec = load("res://trailback.gd").new()
	for words in parse_json(file.get_as_text()):
		var method = words.pop_front()
		if method in ["spawn", "move", "face", "teleport", "despawn", "state"]:
			words[0] = int(words[0])
		if method in ["move", "teleport"]:
			words = [words[0], Vector3(words[1], words[2], words[3] if words[3] != null else NAN)]
		if method == "die":
			OS.kill(OS.get_process_id())
		rec.callv(method, words)
	rec.free()
	quit()
