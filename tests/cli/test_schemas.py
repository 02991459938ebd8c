"""The JSON Schemas accept what Trailback writes, and agree with `check` about what is wrong."""

import json

import jsonschema

from tests.support.program import HEIST, ROOT, ProgramTest

SPAWN = {"t": 0, "type": "spawn", "id": 1}
WRONG_RECORDS = [
    {"type": "end"}, {"t": -1, "type": "end"}, {"t": 0}, [], {"t": 0, "type": "sample", "at": [[1, 2]]},
    {"t": 0, "type": "sample", "at": [[1.5, 2, 3]]}, {"t": 0, "type": "sample", "at": [[1, 2e9, 3]]},
    {**SPAWN, "id": None}, {**SPAWN, "id": 4294967295}, {**SPAWN, "kind": "car"}, {**SPAWN, "color": "#fff"},
    {**SPAWN, "pos": [1]}, {**SPAWN, "radius": -1}, {**SPAWN, "name": "x" * 1025},
    {**SPAWN, "type": "teleport"},
    {"t": 0, "type": "camera", "id": 1}, {"t": 0, "type": "cut"}, {"t": 0, "type": "end", "result": 1},
    {"t": 0, "type": "event", "name": "a", "data": {"b": []}},
    {"t": 0, "type": "event", "name": "a", "key": 1},
    {**SPAWN, "type": "state", "name": "a"},
    {**SPAWN, "icon": 1}, {**SPAWN, "fresh": 1}, {**SPAWN, "max_health": -1},
    {**SPAWN, "type": "despawn", "died": 1}, {"t": 0, "type": "camera", "id": "c", "spectator": 1},
    {"t": 0, "type": "event", "name": "a", "caption": 1}, {"t": 0, "type": "end", "winner": 1},
    {"t": 0, "type": "describe"}, {**SPAWN, "type": "describe", "carried_by": "Ann"},
    {"t": 0, "type": "score", "team": "a"}, {"t": 0, "type": "score", "name": "a", "value": 1},
    {**SPAWN, "type": "score", "team": "a", "value": 1}, {"t": 0, "type": "round", "name": 1},
    {"t": 0, "type": "round_end", "winner": 1}, {"t": 0, "type": "team", "label": "A"},
]
GOOD_RECORDS = [{**SPAWN, "name": None, "pos": None, "later": []}, {"t": 1, "type": "later", "id": "x"},
                {"t": 0, "type": "cut", "camera": None}, {"t": 0, "type": "camera", "id": "", "fov": None},
                {**SPAWN, "type": "describe", "icon": None, "carried_by": None}, {"t": 0, "type": "round"},
                {"t": 0, "type": "score", "team": "a", "id": None, "value": -0.5}]


def validator(kind):
    schema = json.loads((ROOT / "formats" / "schemas" / f"{kind}.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


class Schemas(ProgramTest):
    def assert_agree(self, kind, base, good, wrong):
        documents = [{**base, "version": 1, **change} for change in good + wrong]
        names = [self.write(f"{i}.json", json.dumps(document)).name for i, document in enumerate(documents)]
        listed = self.trailback("check", *names, status=1).stdout.splitlines()
        schema = validator(kind)
        for i, document in enumerate(documents):
            is_good = i < len(good)
            self.assertEqual((schema.is_valid(document), f"{i}.json: ok" in listed), (is_good, is_good),
                             document)

    def test_the_replay_schema_agrees_with_check(self):
        headers = [{"version": 2}, {"axes": "yz"}, {"interval": 0}, {"tags": {"a": 1}}, {"map": 3},
                   {"map": {}}]
        self.assert_agree("replay", {"format": "trailback", "log": []}, [{"log": GOOD_RECORDS, "later": 1}],
                          headers + [{"log": [record]} for record in WRONG_RECORDS])

    def test_the_map_schema_agrees_with_check(self):
        line = {"points": [[0, 0], [1, 1]]}
        self.assert_agree("map", {"format": "trailback-map"}, [{}, {"floors": [{"walls": [line]}]}],
                          [{"areas": [line]}, {"bounds": [0, 0, 1]}, {"image": {}}, {"cameras": [{}]},
                           {"lines": [{"points": [[0, 0, 0], [1, 1, 1]]}]},
                           {"walls": [{**line, "closed": 1}]}])

    def test_the_notes_schema_agrees_with_check(self):
        self.assert_agree("notes", {"format": "trailback-notes", "notes": []},
                          [{"notes": [{"t": 1, "text": "", "pos": [1, 2, 3]}]}],
                          [{"replay": 1}, {"notes": None}, {"notes": [{"t": 1}]}, {"notes": [{"text": "a"}]}])

    def test_they_accept_the_projects_own_files(self):
        for path in (ROOT / "maps" / "builtin").glob("*.json"):
            validator("map").validate(json.loads(path.read_text()))
        for kind, name in [("replay", "match.json"), ("map", "level.json"),
                           ("notes", "match.json.notes.json")]:
            validator(kind).validate(json.loads((ROOT / "tests" / "compat" / "version1" / name).read_text()))
        validator("replay").validate(json.loads((ROOT / "tests/compat/version1.1/match.json").read_text()))
        self.run_program(HEIST, "--bots", "--seed", "1", "-o", "heist.json")
        self.trailback("check", "heist.json")
        validator("replay").validate(self.trailback_json("convert", "heist.json", "-o", "-", "--from=9",
                                                         "--to=11"))
