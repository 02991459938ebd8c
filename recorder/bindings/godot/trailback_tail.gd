# The last seconds of a recording, and the world as it stood before them. trailback.gd loads this from its own
# folder when it is opened with keep_seconds.
#
# A tail starts at a sample, which says where everyone is. What is older is folded into the few records that
# would say it again.

const DESCRIPTION = ["name", "team", "kind", "color", "radius", "owner", "icon", "max_health"]
const REFERENCES = ["id", "owner", "carried_by", "subject", "object", "follow"]
# Of those who have left, so many of the latest keep what carries over to their id's next life.
const MOST_ABSENT = 4096

var keep_ms = 0
var from_ms = 0  # its start, on the recording's clock
var level = []  # records

var _stretches = [[]]  # of [t, record]; each but the very first begins with a sample
var _present = {}  # by id
var _absent = {}
var _full_health = {}  # by kind
var _rounds = []
var _round_ended_at = null
var _settings = {}  # the team, score, camera and cut records that hold
var _shapes = {}  # by id, or by a number if it has none
var _shape_count = 0


class Entity:
	var about = {}
	var carried_by = null
	var states = {}
	var stats = {}
	var pose = {}  # at its spawn, or once it has left, at its despawn
	var born_at = -1


class Standing:
	var record
	var since
	var origin = null  # with `over`, the record that it moves away from

	func ends_at():
		return INF if record.get("seconds", 0) <= 0 else since + round(record["seconds"] * 1000.0)

	func arrives_at():
		return since if origin == null else since + round(record["over"] * 1000.0)

	func at(t):
		var now = record.duplicate()
		now.erase("over")
		if t >= arrives_at():
			return now
		var share = float(t - since) / (arrives_at() - since)
		for key in ["radius", "progress"]:
			if record.has(key) or (key == "radius" and origin.has(key)):
				now[key] = lerp(float(origin.get(key, 0)), float(record.get(key, 0)), share)
		if origin["points"].size() == record["points"].size():
			now["points"] = []
			for i in range(record["points"].size()):
				var point = []
				for axis in range(3):
					point.append(lerp(origin["points"][i][axis], record["points"][i][axis], share))
				now["points"].append(point)
		return now


func add(t, record):
	if record["type"] == "sample":
		_stretches.append([])
	_stretches[-1].append([t, record])


# Lets go of what is too old at `now`.
func advance(now):
	while _stretches.size() > 1 and _stretches[1][0][0] < now - keep_ms:
		for entry in _stretches.pop_front():
			_fold(entry[0], entry[1])
		from_ms = _stretches[0][0][0]
		for key in _shapes.keys():
			if _shapes[key].ends_at() <= from_ms:
				_shapes.erase(key)
		if _absent.size() > 2 * MOST_ABSENT:
			_forget_absent()


# A whole log of [t, record] on a clock that starts with the tail. `closing` comes last.
func entries(closing):
	var held = []
	for stretch in _stretches + [closing]:
		for entry in stretch:
			held.append([entry[0] - from_ms, entry[1]])
	var rounds = _rounds
	for entry in held:
		if entry[1]["type"] in ["round", "round_end"]:
			rounds = _rounds + _implied_round(from_ms + entry[0], entry[1])
			break
	var opening = []
	for record in level + rounds + _open_entities(held) + _settings.values() + _open_shapes():
		opening.append([0, record])
	return opening + held


func _fold(t, record):
	var id = record.get("id")
	match record["type"]:
		"spawn":
			_fold_spawn(t, record)
		"describe":
			_describe(_present[id], record)
			_present[id].carried_by = record.get("carried_by", _present[id].carried_by)
		"state":
			_fold_state(t, _present[id], record)
		"despawn":
			_absent[id] = _present[id]
			_absent[id].pose = {"pos": record.get("pos")}
			_present.erase(id)
		"round", "round_end":
			_rounds += _implied_round(t, record) + [record]
			_round_ended_at = t if record["type"] == "round_end" else null
		"shape":
			_fold_shape(t, record)
		"score":
			if id == null:
				_settings["score " + record["team"]] = record
			else:
				_entity(id).stats[record["name"]] = record["value"]
		"team":
			_merge("team " + record["name"], record)
		"camera":
			_merge("camera " + str(id), record)
		"cut":
			_settings["cut"] = record


# A game that only says when rounds end has had one since the last. Once both ends are at time 0, that needs saying.
func _implied_round(t, record):
	var is_implied = record["type"] == "round_end" and _round_ended_at != null and _round_ended_at != t
	return [{"type": "round"}] if is_implied else []


func _entity(id):
	if not _present.has(id) and not _absent.has(id):
		_absent[id] = Entity.new()
	return _present[id] if _present.has(id) else _absent[id]


func _merge(key, record):
	var merged = _settings.get(key, {})
	for member in record:
		merged[member] = record[member]
	_settings[key] = merged


func _fold_spawn(t, record):
	var entity = _entity(record["id"])
	_absent.erase(record["id"])
	_present[record["id"]] = entity
	var change = {}
	for key in DESCRIPTION:
		if record.has(key) or record.get("fresh", false):
			change[key] = record.get(key)
	_describe(entity, change)
	entity.carried_by = null
	entity.states = {}
	entity.pose = {"pos": record.get("pos"), "heading": record.get("heading")}
	entity.born_at = t


func _describe(entity, change):
	for key in DESCRIPTION:
		if not change.has(key):
			continue
		# Figures stay with whoever had the id.
		if key in ["name", "team", "kind"] and entity.born_at >= 0 and str(change[key]) != str(entity.about.get(key)):
			entity.stats = {}
		entity.about[key] = change[key]


func _fold_state(t, entity, record):
	var value = record.get("value")
	entity.states[record["name"]] = value
	if t == entity.born_at and str(record["name"]) == "health" and (value is int or value is float):
		_full_health[_kind(entity)] = max(_full_health.get(_kind(entity), 0), value)


func _kind(entity):
	return "player" if entity.about.get("kind") == null else entity.about["kind"]


func _fold_shape(t, record):
	_shape_count += 1
	var key = record.get("id", _shape_count)
	var last = _shapes.get(key)
	_shapes.erase(key)
	if record["points"] == null:
		return
	var shape = Standing.new()
	shape.record = record
	shape.since = t
	if record.get("over", 0) > 0 and last != null and t < last.ends_at():
		shape.origin = last.at(t)
	_shapes[key] = shape


func _forget_absent():
	var ids = _absent.keys()
	for i in range(ids.size() - MOST_ABSENT):
		_absent.erase(ids[i])


# Those of the absent who still matter get a life of no length, which keeps their names and figures.
func _open_entities(held):
	var referring = _settings.values()
	for entry in held:
		referring.append(entry[1])
	for entity in _present.values():
		referring.append(entity.about)
	var mentioned = {}
	for record in referring:
		for key in REFERENCES:
			mentioned[record.get(key)] = true
	var records = []
	for id in _absent:
		if _absent[id].born_at >= 0 and (mentioned.has(id) or _absent[id].stats.size() > 0):
			records.append(_spawn(id, _absent[id], true))
			records.append({"type": "despawn", "id": id})
		_add_values(records, "score", id, _absent[id].stats)
	for id in _present:
		var entity = _present[id]
		records.append(_spawn(id, entity, entity.born_at == from_ms))
		if entity.carried_by != null:
			records.append({"type": "describe", "id": id, "carried_by": entity.carried_by})
		_add_values(records, "state", id, entity.states)
		_add_values(records, "score", id, entity.stats)
	return records


func _spawn(id, entity, has_pose):
	var record = {"type": "spawn", "id": id}
	for members in [entity.about, entity.pose if has_pose else {}]:
		for key in members:
			record[key] = members[key]
	# The health that someone has at a spawn passes for full, so whoever is hurt needs a maximum.
	if record.get("max_health") == null and entity.states.has("health") and _full_health.get(_kind(entity), 0) > 0:
		record["max_health"] = _full_health[_kind(entity)]
	return record


func _add_values(records, type, id, values):
	for key in values:
		records.append({"type": type, "id": id, "name": key, "value": values[key]})


# One that is in mid-move takes two records: how it stands, and then its goal with the time that is left.
func _open_shapes():
	var records = []
	for shape in _shapes.values():
		var said = [shape.at(from_ms)]
		if shape.arrives_at() > from_ms:
			said.append(shape.record.duplicate())
			said[1]["over"] = (shape.arrives_at() - from_ms) / 1000.0
		for record in said:
			if shape.ends_at() != INF:
				record["seconds"] = (shape.ends_at() - from_ms) / 1000.0
			records.append(record)
	return records
