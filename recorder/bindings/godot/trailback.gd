# Trailback's recorder as a plain node: no native library. It keeps to what Godot 3 and 4 have in common.
#
# open() starts a recording and track() puts a node in it; from then on each physics frame is recorded. The
# other methods are the functions of the same name in trailback.h, with vectors for positions, dictionaries
# for structs and null for nobody. They write what the C recorder does.
extends Node

const LAST_TICK_MS = 20 * 86400000 - 1
const SAME_MOMENT_MS = 0.001
const LONG_FRAME_MS = 1000
const MOST_SETBACKS = 8
# A jump returns from a setback if it lands within this share of its length from where the clock would be by now.
const RETURN_TOLERANCE = 0.25
const NAME_BYTES = 1024
const MOST_IDS = 1000000
const MOST_SHAPE_POINTS = 1024
const MOST_LEVEL_POINTS = 65536
const PART_TRIANGLES = 4096
# What typeof() gives for Godot 4's Vector2i and Vector3i, whose names Godot 3 refuses to compile.
const TYPE_OF_VECTOR2I = 6
const TYPE_OF_VECTOR3I = 10
# For each class of node that holds a navigation mesh, in Godot 3 and then in 4, the property that has it.
const NAVIGATION_PROPERTIES = {
	"NavigationMeshInstance": "navmesh",
	"NavigationPolygonInstance": "navpoly",
	"NavigationRegion3D": "navigation_mesh",
	"NavigationRegion2D": "navigation_polygon",
}

# Turn this off to call tick() on a clock of your own.
var auto_tick = true
# Turn this on to record the scene's navigation meshes as the level, at a recording's first tick.
var record_navigation = false
# The first thing that went wrong, or "".
var error = ""

var _is_godot_3 = Engine.get_version_info()["major"] < 4
var _is_open = false
var _file = null
var _path = null
var _header = {}
var _tail = null
var _text = ""
var _paused = false
var _tracked = {}
var _next_id = 0
var _clock = 0.0

var _lives = {}  # by id
var _replaced = []  # lives whose id respawned in this frame
var _calls = []  # [record, life or null], since the last tick
var _lingering = []  # despawns of lives that began and ended in one frame, due a millisecond later
var _id_groups = {}  # by id / 32: a bit for each id that has spawned
var _id_count = 0
var _holder_count = 0
var _standings = {}  # the last that was written of each team, score, stat and shape
var _level = {}  # a digest of each wall, area and mesh that was written
var _plane_has_z = false
var _winner = null

var _interval_ms = 100.0
var _next_sample = 0
var _tick_ms = 0.0
var _tick_clock = 0.0
var _anchor = null  # [replay milliseconds, game seconds] of one moment
var _setbacks = []  # those that the clock has not reached again
var _has_ticked = false
var _sampled_at = -1
var _last_frame_was_long = false
var _hitch_unsampled = false


class Life:
	var id
	# Positions are arrays of three floats. These four are null until they are known.
	var at = null
	var heading = null
	var at_before = null
	var heading_before = null
	var states = {}
	var described = {}
	var holder  # of its stats: changes with each life, and with its name, team or kind
	# The rest is about the current frame.
	var born = true
	var announced = false
	var tentative = true
	var moved = false
	var turned = false
	var ended = false
	var landmark = null  # [at, heading]: if born, its first place; else where a jump or its end left its way
	var record = null  # if born, its spawn; else its latest teleport
	var despawn = null


# Where the game's clock stood before it stepped far backward. Only later ticks tell whether it was restarted, or
# whether the readings were stray and it comes back.
class Setback:
	var clock
	var tick_ms
	var spans_break  # what the clock has gained since is not time in the replay


func _ready():
	# After the game's own nodes, so that the frame's positions are final.
	set("process_priority", 1000)
	set("process_physics_priority", 1000)


func _physics_process(delta):
	if auto_tick:
		tick(_clock)
		_clock += delta


func _exit_tree():
	close()


# header: title, map, axes ("x-y" for 2D, the default; "x-z" for 3D), unit, interval, tags, id, started.
# With keep_seconds in it too, save() writes the last so many seconds, and the path may be null.
func open(path, header = {}):
	close()
	error = ""
	_path = path
	_tail = _create_tail(header.get("keep_seconds", 0))
	_file = _create_file(path) if path != null else null
	_is_open = _file != null or (path == null and _tail != null)
	if not _is_open:
		_report("cannot create " + str(path))
	_paused = false
	_lives = {}
	_replaced = []
	_calls = []
	_id_groups = {}
	_id_count = 0
	_standings = {}
	_level = {}
	_winner = null
	_next_sample = 0
	_tick_ms = 0.0
	_anchor = null
	_setbacks = []
	_has_ticked = false
	_last_frame_was_long = false
	_hitch_unsampled = false
	var all = {"format": "trailback", "version": 1, "axes": "x-y", "interval": 0.1}
	all["id"] = Crypto.new().generate_random_bytes(8).hex_encode()
	for key in header:
		all[key] = header[key]
	all.erase("keep_seconds")
	all["interval"] = max(all["interval"], 0.001)
	if header.has("tags"):
		all["tags"] = {}
		for key in header["tags"]:
			all["tags"][key] = str(header["tags"][key])
	_interval_ms = all["interval"] * 1000.0
	_plane_has_z = all["axes"] in ["xz", "x-z"]
	_header = all
	_text = _first_line(all)
	flush()
	return error == ""


func close(result = null):
	if not _is_open:
		return error == ""
	var t = _nearest(_tick_ms)
	_sample_last_tick()
	_write_calls(t)
	if not _has_ticked:
		_sample(t, null)
	t += 0 if _lingering.size() == 0 else 1
	_write_lingering(t)
	_text += _last_lines(t, {"type": "end", "result": result, "winner": _winner})
	flush()
	if _file != null:
		_file.close()
	_is_open = false
	_file = null
	_tail = null
	_tracked = {}
	return error == ""


# Writes a whole replay of the last keep_seconds, with time 0 at their start. Says whether it could; either way the
# recording goes on, and `error` does not change.
func save(path):
	var file = _create_file(path) if _is_open and _tail != null and path != _path else null
	if file == null:
		return false
	var t = _nearest(_tick_ms)
	var closing = [[t, {"type": "sample", "at": _rows(0.0)}]] if _has_ticked and _sampled_at != t else []
	closing += _lingering
	closing.append([closing[-1][0] if closing.size() > 0 else t, {"type": "end", "winner": _winner}])
	var entries = _tail.entries(closing)
	var end = entries.pop_back()
	# It is another match than the whole, and than any other save.
	var header = _header.duplicate()
	header.erase("id")
	if _tail.from_ms > 0:
		header.erase("started")
		header["tail_from"] = _tail.from_ms / 1000.0
	file.store_string(_first_line(header))
	for entry in entries:
		file.store_string(_line(entry[0], entry[1]))
	file.store_string(_last_lines(end[0], end[1]))
	var is_saved = _empty_buffer(file)
	file.close()
	return is_saved


# Spawns a Node2D or a 3D node, follows it, and despawns it when it leaves the tree. Returns its id.
func track(node, entity = {}):
	_next_id += 1
	var described = entity.duplicate()
	described["name"] = entity.get("name", str(node.name))
	spawn(_next_id, described)
	_tracked[_next_id] = weakref(node)
	return _next_id


# entity: name, team, kind ("player", "npc", "projectile" or "object"), color (a Color), radius, owner, icon,
# max_health, carried_by, fresh, and pos, which is a move().
func spawn(id, entity = {}):
	var life = _life(id)
	if life == null:
		return
	if life.ended or life.announced:
		life = _succeed(life)
	life.announced = true
	life.tentative = false
	for key in entity:
		life.record[key] = entity[key]
	life.record.erase("carried_by")
	if entity.get("pos") != null:
		move(id, entity["pos"])
	if entity.get("carried_by") != null:
		describe(id, {"carried_by": entity["carried_by"]})


# change: as for spawn. A null clears a field.
func describe(id, change):
	var life = _life(id)
	if life == null or life.ended:
		return
	var record = {"type": "describe", "id": id}
	for key in change:
		if key == "carried_by" and change[key] is int and change[key] == id:
			_report("an entity cannot carry itself")
		elif key != "fresh" and _is_news(life.described, key, change[key]):
			record[key] = change[key]
	if record.size() > 2:
		_add(record, life)
	if record.has("name") or record.has("team") or record.has("kind"):
		life.holder = _next_holder()


func move(id, position):
	var at = _place(position)
	var life = _life(id) if at != null else null
	if life == null:
		return
	if life.born and life.at == null and not life.ended:
		life.landmark = [at, null]
	life.at = at
	life.moved = true
	life.tentative = false


func face(id, heading):
	var life = _life(id) if _is_sane(heading, 1e9) else null
	if life != null:
		life.heading = fposmod(heading, 360.0)
		life.turned = true


func teleport(id, position):
	var to = _place(position)
	var life = _life(id) if to != null else null
	if life == null:
		return
	if life.born or life.ended:
		life.at = null
	else:
		# A move earlier in the frame is the last step to the portal, or the arrival itself.
		var arrived = life.at_before != null and life.landmark == null
		arrived = arrived and _squared_gap(life.at, to) < _squared_gap(life.at, life.at_before)
		var departure = [life.at_before, life.heading_before] if arrived else [life.at, life.heading]
		life.record = _add({"type": "teleport", "id": id, "pos": to, "from": departure[0]}, life)
		if life.landmark == null:
			life.landmark = departure
	move(id, position)


func despawn(id):
	var life = _lives.get(id)
	_tracked.erase(id)
	if life == null or life.ended or life.tentative:
		return
	life.despawn = _add({"type": "despawn", "id": id, "pos": life.at}, life)
	_end(life, life.at, life.heading)
	life.moved = false
	life.turned = false


func die(id):
	despawn(id)
	if _lives.has(id) and _lives[id].despawn != null:
		_lives[id].despawn["died"] = true


func state(id, key, value):
	var life = _life(id) if _is_value(value) else null
	if life != null and not life.ended and _is_news(life.states, key, _plain(value)):
		_add({"type": "state", "id": id, "name": key, "value": _plain(value)}, life)


# info: subject, object, pos, key, data, icon, caption.
func event(what, info = {}):
	var record = _add({"type": "event", "name": what}, null)
	_copy_fields(info, record)
	if record.get("data") != null:
		record["data"] = _event_data(record["data"])


func kill(killer, victim, cause = null):
	if _is_id(victim):
		var data = null if _name(cause) == null else {"cause": _name(cause)}
		event("Kill", {"subject": killer, "object": victim, "data": data})


# info: label, color.
func team(which, info = {}):
	var record = {"type": "team", "name": _name(which), "label": _name(info.get("label")), "color": info.get("color")}
	if _is_named(which) and _is_news(_standings, "team " + str(which), record):
		_add(record, null)


func score(which, value):
	if _is_named(which) and _is_sane(value, 1e308) and _is_news(_standings, "score " + str(which), value):
		_add({"type": "score", "team": str(which), "value": value}, null)


func stat(id, key, value):
	if not (_is_id(id) and _is_named(key) and _is_sane(value, 1e308)):
		return
	var life = _lives.get(id)
	var figure = "%d %s" % [id, key]
	var has_new_holder = life != null and not life.tentative and _is_news(_standings, "holder " + figure, life.holder)
	if _is_news(_standings, "stat " + figure, value) or has_new_holder:
		_add({"type": "score", "id": id, "name": str(key), "value": value}, null)


# This is trailback_round; GDScript has a round() of its own.
func round_begin(title = null):
	_add({"type": "round", "name": _name(title)}, null)


func round_end(which = null):
	_add({"type": "round_end", "winner": _name(which)}, null)


func winner(which):
	_winner = _name(which)


# info: name, team, color, icon, progress, radius, seconds, over, closed, blocks_sight. No points remove it.
func shape(id, points = [], info = {}):
	var places = _places([] if points == null else points, 0, MOST_SHAPE_POINTS)
	if not _is_open or places == null:
		return
	var record = {"type": "shape", "id": _name(id), "points": places if places.size() > 0 else null}
	for key in info if places.size() > 0 else []:
		record[key] = info[key]
	var runs_out = record.get("seconds") != null and record["seconds"] > 0
	if _name(id) == null and not runs_out:
		_report("a shape needs an id, or points and seconds")
	elif _name(id) == null or _is_news(_standings, "shape " + str(id), record) or runs_out:
		_add(record, null)


func wall(points):
	_write_path("walls", null, _places(points, 2, MOST_LEVEL_POINTS))


func area(title, points):
	_write_path("areas", _name(title), _places(points, 3, MOST_LEVEL_POINTS))


# vertices: vectors. indices: three for each triangle.
func mesh(vertices, indices):
	if not _is_array(vertices) or not _is_array(indices):
		return
	if indices.size() % 3 != 0:
		_report("a mesh's count of indices is not a multiple of 3")
		return
	var numbers = []
	var corners = []
	var renumbered = {}
	for first in range(0, indices.size() if _is_open else 0, 3):
		var triangle = [indices[first], indices[first + 1], indices[first + 2]]
		for index in triangle if _is_triangle(vertices, triangle) else []:
			if not renumbered.has(index):
				renumbered[index] = renumbered.size()
				for number in _place(vertices[index]):
					numbers.append(number)
			corners.append(renumbered[index])
		if corners.size() == 3 * PART_TRIANGLES or (first + 3 == indices.size() and corners.size() > 0):
			_write_level({"mesh": {"vertices": numbers, "triangles": corners}})
			numbers = []
			corners = []
			renumbered = {}


# Records the enabled navigation meshes of a node and of all under it, such as a scene that was loaded later.
func navigation(node):
	for type in NAVIGATION_PROPERTIES:
		var source = node.get(NAVIGATION_PROPERTIES[type]) if node.is_class(type) and node.enabled else null
		if source == null:
			continue
		var vertices = []
		for vertex in source.get_vertices():
			vertices.append(node.global_transform * vertex)
		var indices = []
		for i in range(source.get_polygon_count()):
			var convex = source.get_polygon(i)
			for corner in range(2, convex.size()):
				for index in [convex[0], convex[corner - 1], convex[corner]]:
					indices.append(index)
		mesh(vertices, indices)
	for child in node.get_children():
		navigation(child)


# fields: name, team, pos, heading, fov, range, width, follow, spectator. A null clears one.
func camera(id, fields = {}):
	_copy_fields(fields, _add({"type": "camera", "id": id}, null))


func cut(camera_id):
	_add({"type": "cut", "camera": camera_id}, null)


func pause():
	if _is_open and not _paused:
		_paused = true
		_break_clock()
		_sample_last_tick()
		flush()


func resume():
	_paused = false


# Hands the text to the operating system, as every tick does.
func flush():
	if _file != null and _text != "":
		_file.store_string(_text)
		if not _empty_buffer(_file):
			_report("cannot write the replay")
	_text = ""


func tick(now):
	if not _is_open or _paused or not _is_sane(now, 1e15):
		return
	if record_navigation and not _has_ticked and is_inside_tree():
		navigation(get_tree().root)
	_report_tracked()
	_follow_clock(now)
	var to_ms = _anchor[0] + (now - _anchor[1]) * 1000.0
	if to_ms > LAST_TICK_MS:
		_report("the clock is past the limit of 20 days")
		_break_clock()
		_anchor = [_tick_ms, now]
		to_ms = _tick_ms
	_write_frame(_tick_ms, to_ms)
	_tick_ms = to_ms
	_tick_clock = now
	_begin_next_frame()
	if _tail != null:
		_tail.advance(_nearest(_tick_ms))
	flush()


func _break_clock():
	_anchor = null
	for setback in _setbacks:
		setback.spans_break = true


# Moves the anchor so that neither a step backward nor the jump that undoes it counts as time.
func _follow_clock(now):
	var ended = _setback_ended_by(now)
	for setback in _setbacks.duplicate():
		if setback.clock <= now:
			_setbacks.erase(setback)
	if _has_ticked and (_tick_clock - now) * 1000.0 > LONG_FRAME_MS:
		_remember_setback()
	if _anchor == null or now < _tick_clock:
		_anchor = [_tick_ms, now]
	elif ended != null:
		var gain_ms = 0.0 if ended.spans_break else max(_gain_ms(ended, now), 0.0)
		_anchor = [_tick_ms + gain_ms, now]


# How far `now` is past what the clock would read had it never been set back.
func _gain_ms(setback, now):
	return (now - setback.clock) * 1000.0 - (_tick_ms - setback.tick_ms)


func _setback_ended_by(now):
	var jump_ms = (now - _tick_clock) * 1000.0
	if jump_ms <= LONG_FRAME_MS:
		return null
	var nearest = null
	var least_miss_ms = jump_ms * RETURN_TOLERANCE
	for setback in _setbacks:
		var miss_ms = abs(_gain_ms(setback, now))
		var falls_short = (setback.clock - now) * 1000.0 > LONG_FRAME_MS
		if not falls_short and miss_ms <= least_miss_ms:
			nearest = setback
			least_miss_ms = miss_ms
	return nearest


# With no room left the lowest reading gives way, since a return to it would add the least time.
func _remember_setback():
	var setback = Setback.new()
	setback.clock = _tick_clock
	setback.tick_ms = _tick_ms
	setback.spans_break = _anchor == null
	if _setbacks.size() < MOST_SETBACKS:
		_setbacks.append(setback)
		return
	var lowest = 0
	for i in range(1, MOST_SETBACKS):
		if _setbacks[i].clock < _setbacks[lowest].clock:
			lowest = i
	_setbacks[lowest] = setback


func _report_tracked():
	for id in _tracked.keys():
		var node = _tracked[id].get_ref()
		if node == null or not node.is_inside_tree():
			despawn(id)
			continue
		var placing = node.global_transform
		move(id, placing.origin)
		var angle = placing.get_rotation() if node is Node2D else atan2(-placing.basis.z.z, -placing.basis.z.x)
		face(id, angle * 180.0 / PI)


func _report(message):
	if error == "":
		error = message


func _is_sane(number, limit):
	if (number is float or number is int) and abs(number) <= limit:
		return true
	_report("a number is not finite, is too large, or is of another type")
	return false


func _is_id(id):
	if id is int and id >= 0 and id <= 4294967294:
		return true
	_report("an id is not an integer from 0 to 4294967294")
	return false


func _name(value):
	return null if value == null or str(value) == "" else str(value)


func _is_named(value):
	if _name(value) == null:
		_report("a name is null or empty")
	return _name(value) != null


# Notes the value, and says whether it differs from the last under that key.
func _is_news(known, key, value):
	var spelled = _json(value)
	var is_new = known.get(key, "") != spelled
	known[key] = spelled
	return is_new


func _next_holder():
	_holder_count += 1
	return _holder_count


# Packed arrays follow TYPE_ARRAY in both versions.
func _is_array(value):
	if typeof(value) < TYPE_ARRAY:
		_report("a list of points or indices is not an array")
	return typeof(value) >= TYPE_ARRAY


# Whether a state, or a member of an event's data, can hold it.
func _is_value(value):
	if value is Dictionary or typeof(value) >= TYPE_ARRAY:
		_report("a value is a collection, not a text, a number or a boolean")
		return false
	return not (value is float) or _is_sane(value, 1e308)


# 2 or 3 for a vector, and 0 for anything else.
func _dimensions(value):
	if value is Vector2 or (not _is_godot_3 and typeof(value) == TYPE_OF_VECTOR2I):
		return 2
	if value is Vector3 or (not _is_godot_3 and typeof(value) == TYPE_OF_VECTOR3I):
		return 3
	return 0


# States and data hold no positions, so a vector is text there, spelled alike in every version of Godot.
func _plain(value):
	if _dimensions(value) == 0:
		return value
	var text = ""
	for axis in range(_dimensions(value)):
		text += str(value[axis]).trim_suffix(".0") + ", "
	return "(%s)" % text.trim_suffix(", ")


func _event_data(given):
	if not (given is Dictionary):
		_report("an event's data is not a dictionary")
		return null
	var data = {}
	for key in given:
		if _is_value(given[key]):
			data[key] = _plain(given[key])
	return data


# A position that cannot be recorded is left out, since a null would clear a camera's.
func _copy_fields(fields, record):
	for key in fields:
		var is_position = key == "pos" and fields[key] != null
		var value = _place(fields[key]) if is_position else fields[key]
		if value != null or not is_position:
			record[key] = value


func _place(position):
	var dimensions = _dimensions(position)
	if dimensions == 0:
		_report("a position is not a Vector2, Vector3, Vector2i or Vector3i")
		return null
	var at = [float(position.x), float(position.y), float(position.z) if dimensions == 3 else 0.0]
	return at if _is_sane(at[0], 1e9) and _is_sane(at[1], 1e9) and _is_sane(at[2], 1e9) else null


# Null if they cannot be recorded.
func _places(points, least, most):
	if not _is_array(points):
		return null
	if points.size() < least or points.size() > most:
		_report("there are too few points, or too many")
		return null
	var places = []
	for point in points:
		places.append(_place(point))
	return null if places.has(null) else places


func _is_triangle(vertices, corners):
	for index in corners:
		if index < 0 or index >= vertices.size():
			_report("a mesh's index is past the last vertex")
			return false
		if _place(vertices[index]) == null:
			return false
	return true


func _write_path(list, title, places):
	if not _is_open or places == null:
		return
	var flat = []
	for at in places:
		flat.append([at[0], at[2 if _plane_has_z else 1]])
	var comes_round = flat.size() > 3 and flat[0] == flat[-1]
	if comes_round:
		flat.pop_back()
	var closed = true if comes_round and list == "walls" else null
	_write_level({list: [_given({"name": title, "points": flat, "closed": closed})]})


# The level holds for the whole match, so it need not wait for a tick to give it a time.
func _write_level(part):
	var record = {"type": "level", "members": _json(part).trim_prefix("{")}
	var digest = record["members"].md5_text()
	if _level.has(digest):
		return
	_level[digest] = true
	if _tail != null:
		_tail.level.append(record)
	_write_lingering(_nearest(_tick_ms))
	_text += _line(_nearest(_tick_ms), record)
	flush()


func _squared_gap(p, q):
	return pow(p[0] - q[0], 2) + pow(p[1] - q[1], 2) + pow(p[2] - q[2], 2)


func _add(record, life):
	if _is_open:
		_calls.append([record, life])
	return record


# The id's life; a tentative one if it is absent, which only a move or a spawn makes real.
func _life(id):
	if not _is_open or not _is_id(id):
		return null
	if not _lives.has(id):
		var life = Life.new()
		life.id = id
		life.holder = _next_holder()
		life.record = _add({"type": "spawn", "id": id}, life)
		_lives[id] = life
	return _lives[id]


func _end(life, at, heading):
	if life.born:
		life.landmark = [null if life.landmark == null else life.landmark[0], heading]
	elif life.landmark == null:
		life.landmark = [at, heading]
	life.ended = true


# What the frame has reported, and no despawn has used, belongs to the new life.
func _succeed(old):
	if not old.ended:
		_end(old, old.at_before, old.heading_before)
	_replaced.append(old)
	_lives.erase(old.id)
	var life = _life(old.id)
	life.at = old.at if old.moved else null
	life.heading = old.heading if old.turned else null
	life.landmark = [life.at, null]
	return life


func _nearest(ms):
	return int(ms + 0.500001)


func _due():
	return _nearest(_next_sample * _interval_ms)


func _write_frame(from_ms, to_ms):
	var is_long = to_ms - from_ms > LONG_FRAME_MS + SAME_MOMENT_MS
	if to_ms == from_ms:
		_sampled_at = -1
	if is_long:
		if _hitch_unsampled:
			_sample(_nearest(from_ms), 0.0)
		_hitch_unsampled = true
		_next_sample = int(max(_next_sample, to_ms / _interval_ms - 1))
	while _due() < to_ms - SAME_MOMENT_MS:
		if not is_long and _due() != _sampled_at:
			_sample(_due(), (_due() - from_ms) / (to_ms - from_ms))
		_next_sample += 1
	_write_calls(_nearest(to_ms))
	var is_due = _due() <= to_ms + SAME_MOMENT_MS
	_next_sample += 1 if is_due else 0
	if is_due or (is_long and _last_frame_was_long):
		_sample(_nearest(to_ms), null)
	_last_frame_was_long = is_long


func _begin_next_frame():
	for life in _lives.values():
		if life.ended or life.tentative:
			_lives.erase(life.id)
		life.at_before = life.at
		life.heading_before = life.heading
		life.announced = true
		life.born = false
		life.moved = false
		life.turned = false
		life.landmark = null
		life.record = null
	_replaced = []
	_calls = []
	_has_ticked = true


func _sample_last_tick():
	if _has_ticked and _sampled_at != _nearest(_tick_ms):
		_sample(_nearest(_tick_ms), 0.0)


# The world `share` of the way through the frame; or, with null, as the frame leaves it.
func _sample(t, share):
	_write_lingering(t)
	_write(t, {"type": "sample", "at": _rows(share)})
	_sampled_at = t
	_hitch_unsampled = false


func _rows(share):
	var rows = ""
	for life in _replaced + _lives.values():
		if share == null and life.at != null and not life.ended:
			rows += _row(life.id, life.at, life.heading)
		elif share != null and life.at_before != null:
			rows += _row_between(life, share)
	return rows.trim_suffix(",")


func _row_between(life, share):
	var goal = life.landmark if life.landmark != null else [life.at, life.heading]
	var at = []
	for axis in range(3):
		at.append(life.at_before[axis] + (goal[0][axis] - life.at_before[axis]) * share)
	if life.heading_before == null:
		return _row(life.id, at, null)
	var turn = 180.0 - fposmod(180.0 - (goal[1] - life.heading_before), 360.0)
	return _row(life.id, at, fposmod(life.heading_before + turn * share, 360.0))


func _row(id, at, heading):
	var facing = "" if heading == null else "," + _rounded(heading)
	return "[%d,%s,%s,%s%s]," % [id, _rounded(at[0]), _rounded(at[1]), _rounded(at[2]), facing]


func _write_calls(t):
	_write_lingering(t)
	var waiting = _lingering
	_lingering = []
	for entry in waiting:
		var successor = _lives.get(entry[1]["id"])
		if successor != null and not successor.tentative:
			_write(t, entry[1])
		else:
			_lingering.append(entry)
	for entry in _calls:
		if entry[1] == null:
			_write(t, entry[0])
		elif not entry[1].tentative:
			_write_life_call(t, entry[0], entry[1])


func _count_id(id):
	if _id_count > MOST_IDS:
		return
	var members = _id_groups.get(id >> 5, 0)
	var member = 1 << (id & 31)
	if (members & member) != 0:
		return
	_id_groups[id >> 5] = members | member
	_id_count += 1
	if _id_count > MOST_IDS:
		_id_groups = {}
		var fault = "more than the limit of %d different ids, so the replay will not open whole; reuse ids. " % MOST_IDS
		_report(fault + "The recording goes on, and `trailback convert --from/--to` rescues any part that fits")


func _write_life_call(t, record, life):
	if life.born and record["type"] == "spawn":
		_count_id(life.id)
		record["pos"] = life.landmark[0] if life.ended else life.at
		record["heading"] = life.landmark[1] if life.ended else life.heading
	if not life.born and not life.ended and life.record != null:
		life.record["pos"] = life.at
	if life.born and record["type"] == "despawn" and _lives[life.id] == life:
		_lingering.append([t + 1, record])
	else:
		_write(t, record)


func _write_lingering(t):
	while _lingering.size() > 0 and _lingering[0][0] <= t:
		_write(_lingering[0][0], _lingering[0][1])
		_lingering.pop_front()


func _write(t, record):
	if _tail != null:
		_tail.add(t, _members(record))
	if _file != null:
		_text += _line(t, record)


# Without the nulls, unless they mean something.
func _members(record):
	var members = record if record["type"] in ["camera", "cut", "describe"] else _given(record)
	if record["type"] == "shape":
		members["points"] = record["points"]
	return members


func _first_line(header):
	return _json(header).trim_suffix("}") + ",\"log\":[\n"


# A sample's rows, and the members of a level, are spelled already.
func _line(t, record):
	var start = "{\"t\":%s," % _rounded(t / 1000.0)
	match record["type"]:
		"sample":
			return start + "\"type\":\"sample\",\"at\":[%s]},\n" % record["at"]
		"level":
			return start + "\"type\":\"level\",%s,\n" % record["members"]
	return start + _json(_members(record)).trim_prefix("{") + ",\n"


func _last_lines(t, end):
	return _line(t, end).trim_suffix(",\n") + "\n]}\n"


func _given(members):
	var given = {}
	for key in members:
		if members[key] != null:
			given[key] = members[key]
	return given


# Godot's own JSON spells a NaN as a bare word and leaves control characters in strings.
func _json(value):
	if value is Dictionary:
		var members = ""
		for key in value:
			members += _quoted(str(key)) + ":" + _json(value[key]) + ","
		return "{" + members.trim_suffix(",") + "}"
	if value is Array:
		var items = ""
		for item in value:
			items += (_rounded(item) if item is float and abs(item) <= 1e9 else _json(item)) + ","
		return "[" + items.trim_suffix(",") + "]"
	if value is bool:
		return "true" if value else "false"
	if value is int or value is float:
		return str(value) if _is_sane(value, 1e308) else "null"
	if value is Color:
		return "\"#%s\"" % value.to_html(false)
	if _dimensions(value) > 0:
		_report("a vector is given for a field that is not a position")
		return "null"
	return "null" if value == null else _quoted(str(value))


func _rounded(number):
	var units = int(abs(number) * 1000.0 + 0.5)
	var digits = "%d.%03d" % [int(units / 1000.0), units % 1000]
	return ("-" if number < 0 and units > 0 else "") + digits.rstrip("0").trim_suffix(".")


func _quoted(text):
	var quoted = ""
	var size = 0
	for i in range(text.length()):
		var code = text.ord_at(i) if _is_godot_3 else text.unicode_at(i)
		size += 1 + int(code >= 0x80) + int(code >= 0x800) + int(code >= 0x10000)
		if size > NAME_BYTES:
			break
		var is_plain = code >= 0x20 and code != 0x22 and code != 0x5c and (code < 0x7f or code >= 0xa0)
		quoted += text[i] if is_plain else "\\" + "u%04x" % code
	return "\"" + quoted + "\""


func _create_tail(seconds):
	if not _is_sane(seconds, 86400) or seconds <= 0:
		return null
	var script = load(get_script().resource_path.get_base_dir() + "/trailback_tail.gd")
	if script == null:
		_report("keep_seconds needs trailback_tail.gd beside trailback.gd")
		return null
	var tail = script.new()
	tail.keep_ms = _nearest(seconds * 1000.0)
	return tail


# Says whether all has been written.
func _empty_buffer(file):
	# Before Godot 3.3 only a seek does it.
	file.call("flush" if file.has_method("flush") else "seek_end")
	return file.get_error() == OK


# Each version of Godot refuses to compile the other's file class, so the right one is compiled when needed.
func _create_file(path):
	var opener = GDScript.new()
	if _is_godot_3:
		opener.source_code = "func create(path):\n\tvar file = File.new()\n"
		opener.source_code += "\treturn file if file.open(path, File.WRITE) == OK else null\n"
	else:
		opener.source_code = "func create(path):\n\treturn FileAccess.open(path, FileAccess.WRITE)\n"
	opener.reload()
	return opener.new().create(path)
