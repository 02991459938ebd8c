"""`--rename` and `--team-color`."""

import json

import numpy
from PIL import Image

from tests.support.program import ProgramTest, replay_text

MAGENTA = [255, 0, 255]


def match(first="Ann", **header):
    """Ids and teams are both numbers, and 7 never spawns."""
    return replay_text([
        {"t": 0, "type": "team", "name": "2", "label": "Wolves", "color": "#00ff00"},
        {"t": 0, "type": "spawn", "id": 1, "name": first, "team": "1", "color": "#ffffff", "pos": [0, 0],
         "own": 5},
        {"t": 0, "type": "spawn", "id": 2, "name": "Bob", "team": "2", "pos": [50, 30]},
        {"t": 1, "type": "sample", "at": [[1, 5, 5], [2, 45, 25], [7, 20, 10]]},
        {"t": 2, "type": "despawn", "id": 2},
        {"t": 3, "type": "spawn", "id": 2, "name": "Cy", "pos": [50, 0]},
        {"t": 4, "type": "describe", "id": 1, "icon": "flag"},
        {"t": 5, "type": "sample", "at": [[1, 10, 20], [2, 40, 5], [7, 25, 10]]},
    ], **header)


class MendsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.log = self.write("m.json", match())

    def names(self, *options, at=1, file="m.json"):
        return [each["name"] for each in self.trailback_json("query", file, "--at", at, *options)["entities"]]

    def still(self, *arguments):
        self.trailback("render", *arguments, "--size", "500x300", "-o", "still.png")
        with Image.open(self.folder / "still.png") as picture:
            return numpy.asarray(picture.convert("RGB"))

    def magenta(self, *arguments):
        return (self.still(*arguments) == MAGENTA).all(axis=2).sum()

    def test_a_name_means_its_lives_and_an_id_means_all_of_them(self):
        self.assertEqual(self.names("--rename", "Bob=Zoë", "--rename", "7=a=b"), ["Ann", "Zoë", "a=b"])
        self.assertEqual(self.names("--rename", "Bob=Zoë", at=5), ["Ann", "Cy", None])
        self.assertEqual(self.names("--rename", "2=Zoë", at=5), ["Ann", "Zoë", None])
        self.assertEqual(self.log.read_text(), match())

    def test_names_can_be_swapped_and_the_later_one_holds(self):
        self.assertEqual(self.names("--rename", "Ann=Bob", "--rename", "Bob=Ann")[:2], ["Bob", "Ann"])
        self.assertEqual(self.names("--rename", "Ann=X", "--rename", "id:1=Y")[0], "Y")

    def test_a_prefix_picks_the_team_over_the_id(self):
        self.assertEqual(self.names("--rename", "team:1=Owls")[0], "Ann")
        self.assertIn("write team:1=Owls", self.trailback("info", "m.json", "--rename", "1=Owls").stderr)
        self.assertEqual(self.trailback("info", "m.json", "--rename", "id:1=Owls").stderr, "")

    def test_every_output_calls_a_team_by_its_new_name_and_not_by_a_recorded_label(self):
        self.write("m.json", match().replace("\n]}", ',{"t":5,"type":"score","team":"1","value":3}]}'))
        owls = ("--rename", "team:1=Owls")
        info = self.trailback_json("info", "m.json", "--json", *owls)
        self.assertEqual((info["teams"], info["score"], info["winner"]),
                         ({"Owls": 1, "2": 2}, {"Owls": 3, "2": 0}, "Owls"))
        for command in (("query", "m.json", "--at", 1), ("report", "m.json", "--json")):
            teams = {each["team"] for each in self.trailback_json(*command, *owls)["entities"]}
            self.assertEqual(teams, {"Owls", "2", None})
        self.trailback("convert", "m.json", "-o", "out.csv", *owls)
        self.assertIn(",Ann,Owls,", (self.folder / "out.csv").read_text())

    def test_the_report_uses_the_new_name(self):
        report = self.trailback_json("report", "m.json", "--json", "--rename", "Ann=Vex")
        self.assertIn("Vex", [each["name"] for each in report["entities"]])

    def test_a_colour_replaces_the_teams_and_its_members_own(self):
        self.assertEqual(self.magenta("m.json"), 0)
        for pair in ("1=#ff00ff", "2=f0f", "wolves=#FF00FF"):
            self.assertGreater(self.magenta("m.json", "--team-color", pair), 20, pair)
        self.assertGreater(self.magenta("m.json", "--team-color", "Owls=f0f", "--rename", "team:1=Owls"), 20)

    def test_a_bad_value_is_wrong_usage(self):
        for option, value in [("--team-color", "1=mauve"), ("--team-color", "1=#12345"),
                              ("--team-color", "=red"), ("--team-color", "red"), ("--rename", "Ann="),
                              ("--rename", "Ann"), ("--rename", "Ann=" + "x" * 2000)]:
            self.assertIn(f"{option} takes", self.trailback("info", "m.json", option, value, status=2).stderr)

    def test_a_name_that_matches_nothing_is_an_error_that_lists_what_there_is(self):
        said = self.trailback("info", "m.json", "--rename", "Dee=X", status=1).stderr
        self.assertIn('m.json: --rename: no entity or team is called "Dee"; it has Ann, Bob, 7', said)
        said = self.trailback("render", "m.json", "--team-color", "Ann=red", "-o", "x.png", status=1).stderr
        self.assertIn('--team-color: no team is called "Ann"; its teams are 2, 1', said)
        self.assertFalse((self.folder / "x.png").exists())

    def test_of_several_matches_one_is_enough(self):
        self.write("n.json", match("Dee"))
        report = self.trailback_json("report", "m.json", "n.json", "--json", "--rename", "Dee=Vex")
        self.assertLessEqual({"Ann", "Vex"}, {each["name"] for each in report["entities"]})
        said = self.trailback("report", "m.json", "n.json", "--rename", "Eve=Vex", status=1).stderr
        self.assertIn('"Eve" in any of the matches', said)

    def test_convert_writes_them_into_its_output(self):
        mends = ("--rename", "Ann=Bob", "--rename", "Bob=Ann", "--rename", "7=Sev", "--rename", "Wolves=Owls",
                 "--team-color", "1=f0f")
        self.trailback("convert", "m.json", "-o", "out.json", *mends)
        self.trailback("check", "out.json")
        self.assertEqual(self.names(file="out.json"), ["Bob", "Ann", "Sev"])
        self.assertEqual(self.names(file="out.json", at=5), ["Bob", "Cy", "Sev"])
        log = json.loads((self.folder / "out.json").read_text())["log"]
        teams = [each for each in log if each["type"] == "team"]
        self.assertEqual([(each["name"], each.get("label"), each["color"]) for each in teams],
                         [("2", "Owls", "#00ff00"), ("1", None, "#ff00ff")])
        self.assertEqual([each["own"] for each in log if "own" in each], [5])
        self.assertTrue((self.still("out.json", "--bare") == self.still("m.json", "--bare", *mends)).all())
        self.trailback("convert", "m.json", "-o", "clip.json", "--from", 1.5, *mends)
        self.assertEqual(self.names(file="clip.json", at=0), ["Bob", "Ann", "Sev"])

    def test_converting_in_place_keeps_the_original(self):
        self.trailback("convert", "m.json", "-o", "m.json", "--rename", "Ann=Vex")
        self.assertEqual(self.names()[0], "Vex")
        self.assertIn(match(), [path.read_text() for path in self.folder.glob("m*")])
