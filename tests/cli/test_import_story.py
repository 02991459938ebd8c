"""What a log says of health, deaths, rounds and the winner, with no flags."""

import json

from tests.support.logs import LogTest


def healths(log):
    return [(r["t"], r["id"], r["value"]) for r in log.of_type("state") if r["name"] == "health"]


def rounds(log):
    records = [record for record in log.records if record["type"].startswith("round")]
    return [(record["t"], record.get("name") or "won by " + record["winner"]) for record in records]


def frames(*times):
    players = [{"name": "Ann", "side": "CT", "y": 0}, {"name": "Bob", "side": "T", "y": 5}]
    return [{"t": t, "players": [{**player, "x": t} for player in players]} for t in times]


class Health(LogTest):
    def test_it_is_kept_as_it_changes_and_again_in_each_life(self):
        log = self.read("t,x,y,HP\n0,0,0,9\n1,1,0,9\n2,2,0,\n3,3,0,4.5\n4,3,0,0\n5,3,0,0\n6,0,0,4.5\n")
        self.assertEqual(healths(log), [(0, 1, 9), (3, 1, 4.5), (6, 1, 4.5)])

    def test_the_number_in_front_counts(self):
        log = self.read("t,x,y,health\n0,0,0,80%\n1,1,0,60/100\n2,2,0,fine\n3,3,0,5 hp\n")
        self.assertEqual(healths(log), [(0, 1, 80), (1, 1, 60), (3, 1, 5)])

    def test_each_entity_of_a_wide_table_has_its_own(self):
        log = self.read("t,Ann_x,Ann_y,Bob_x,Bob_y,Bob_hp\n0,0,0,5,5,9\n1,1,0,6,5,3\n")
        self.assertEqual(healths(log), [(0, 2, 9), (1, 2, 3)])

    def test_it_is_kept_once_and_can_be_declined(self):
        content = "t,x,y,health\n0,0,0,9\n1,1,0,4\n"
        for flags in (["--states", "all"], ["--states", "health"]):
            self.assertEqual(healths(self.read(content, *flags)), [(0, 1, 9), (1, 1, 4)])
        self.assertEqual(healths(self.read(content, "--columns", "health=none")), [])

    def test_leaving_is_not_dying(self):
        log = self.read("t,id,x,y,hp\n0,1,0,0,9\n0,2,5,5,9\n1,1,1,0,9\n2,1,2,0,9\n")
        self.assertEqual(log.of_type("despawn"), [{"t": 1, "type": "despawn", "id": 2}])


class Rounds(LogTest):
    def test_a_round_column_gives_rounds_in_any_order_of_rows(self):
        for title in ("round", "round_num", "RoundNo", "current_round"):
            log = self.read(f"t,x,y,{title}\n12,2,0,2\n13,3,0,Final\n10,0,0,1\n11,1,0,1\n")
            self.assertEqual(rounds(log), [(0, "Round 1"), (2, "Round 2"), (3, "Final")])

    def test_rounds_that_overlap_at_all_are_left_out(self):
        rows = [f"{t},1,{t},0,1" for t in range(10)] + [f"{t},2,{t},5,2" for t in range(8, 20)]
        self.assertEqual(rounds(self.read("t,id,x,y,round\n" + "\n".join(rows))), [])

    def test_another_column_serves_only_when_it_is_named(self):
        content = "t,x,y,period\n0,0,0,1\n1,1,0,2\n"
        self.assertEqual(rounds(self.read(content)), [])
        named = self.read(content, "--columns", "round=period")
        self.assertEqual(rounds(named), [(0, "Round 1"), (1, "Round 2")])

    def test_each_round_may_have_its_winner_and_the_match_its_own(self):
        played = [
            {"round": 1, "winner": "ct", "frames": frames(0, 1)},
            {"round": 2, "winner": "t", "frames": frames(2, 3)},
        ]
        expected = [(0, "Round 1"), (1, "won by CT"), (2, "Round 2"), (3, "won by T")]
        for document, winner in (({"rounds": played, "winner": "T"}, "T"), (played, None)):
            log = self.read(json.dumps(document))
            self.assertEqual((rounds(log), log.records[-1].get("winner")), (expected, winner))


class Winner(LogTest):
    def winner(self, content):
        return self.read(content).records[-1].get("winner")

    def test_a_top_level_winner_must_name_a_team(self):
        teams = {"t": "T", "Ct": "CT", "Ann": None, "x" * 999: None, None: None, 1: None}
        for given, team in teams.items():
            for indent in (None, 2):
                document = {"frames": frames(0, 1), "winner": given}
                self.assertEqual(self.winner(json.dumps(document, indent=indent)), team)

    def test_it_may_be_a_line_of_its_own_or_a_column(self):
        lines = [*frames(0, 1), {"winner": "ct"}]
        self.assertEqual(self.winner("\n".join(map(json.dumps, lines))), "CT")
        self.assertEqual(self.winner("t,id,team,x,y,winner\n0,1,1,0,0,\n0,2,2,5,5,\n1,1,1,1,0,2\n"), "2")

    def test_the_winner_of_the_match_has_not_won_each_round(self):
        played = [{"round": 1, "frames": frames(0, 1)}, {"round": 2, "frames": frames(2, 3)}]
        log = self.read(json.dumps({"winner": "t", "rounds": played}))
        self.assertEqual((rounds(log), log.records[-1]["winner"]), ([(0, "Round 1"), (2, "Round 2")], "T"))
