"""Every way in which an import can stop, and that the advice, pasted into a shell, gives the true paths."""

import math
import random
import re
import shlex
from typing import NamedTuple

from tests.support.logs import Imported, LogTest, advised_words
from tests.support.program import ROOT, TRAILBACK
from tests.support.walks import lines, squad, table, wander

SOURCES = ROOT / "formats/import"
LITERAL = r'"(?:\\.|[^"\\])*"'


class Stop(NamedTuple):
    log: str | bytes
    paths: list
    given: tuple = ()
    seconds: float | None = None  # to the last sample, where the log tells it
    events: str | None = None
    event_times: tuple = (1, 2.5)


def stops_of_logs(seed):
    """By the flaw that each should stop at, and a name."""
    dice = random.Random(seed)
    paths, rows = squad(seed)
    timed = [(frame / 10, f"{team} {shirt}", x, y) for frame, team, shirt, x, y in rows]
    one = [(t, x, y) for t, who, x, y in timed if who == "north 4"]
    whole = [[(round(x * 10), round(y * 10)) for x, y in path] for path in paths]
    tall = [(i, round(40 * math.sin(i / 40), 2), round(dice.uniform(0, 2), 2),
             round(40 * math.cos(i / 40), 2)) for i in range(400)]
    mirrored = [(*row, row[3], row[2]) for row in timed]
    throws = [[(round(x + 500 * k, 2), y) for x, y in wander(dice, 12)] for k in range(3)]
    rate = ("--rate", "10")

    def stop(log, *given, seconds=3.9):
        return Stop(log, paths, given, seconds)

    def decimal(value):
        return f"{value:.3f}".replace(".", ",")

    return {
        ("NO_TABLE", "a rare separator"): stop(table("t,id,x,y", timed, "^")),
        ("DECIMAL_MARK", "three places"): Stop(
            table("t;x;y", [(i, decimal(x + 100), decimal(y + 100)) for i, (_, x, y) in enumerate(one)], ";"),
            [[(round(x + 100, 2), round(y + 100, 2)) for _, x, y in one]], seconds=39),
        ("SPLIT_NUMBERS", "a column with no name"): Stop(
            table("t,id,x,y",
                  [(i, k, *at, 100) for k, path in enumerate(whole) for i, at in enumerate(path)]),
            whole, seconds=39),
        ("SPLIT_TEXT", "a remark with spaces"): stop(
            table("t,id,x,y,note", [(t, who.replace(" ", ""), x, y, "all is well") for t, who, x, y in timed],
                  " ")),
        ("NO_POSITION", "no names that mean anything"):
            stop(table("Bild,Seite,Trikot,Ost,Nord", rows), seconds=None),
        ("NO_POSITION", "the same, with a rate"): stop(table("Bild,Seite,Trikot,Ost,Nord", rows), *rate),
        ("NO_POSITION", "north before east"):
            stop(table("t,id,north,east", [(t, who, y, x) for t, who, x, y in timed])),
        ("NO_POSITION", "no header"): stop(table("", timed)),
        ("NO_POSITION", "no header, and two columns for the id"): stop(table("", rows, ";"), seconds=39),
        ("NO_POSITION", "no header, and a number for the id"): stop(
            table("", [(frame, shirt + 10 * (team == "north"), x, y) for frame, team, shirt, x, y in rows]),
            *rate),
        ("NO_POSITION", "tagged records"): Stop(
            table("", [each for i, row in enumerate(one)
                       for each in [("POS", *row)] + [("SHOT", row[0], 3, 1)] * (i % 7 == 3)], "|"),
            paths[:1], seconds=3.9),
        ("NO_POSITION", "tagged records of two widths"): Stop(
            table("", [each for t, x, y in one for each in (("POS", t, x, y, 1), ("AIM", t, t % 1, 0.5))]),
            paths[:1], seconds=3.9),
        ("NO_POSITION", "tagged records, mostly of words"): Stop(
            table("", [each for row in one for each in [("POS", *row)] + [("SAY", row[0], "hi", "all")] * 2]),
            paths[:1], seconds=3.9),
        ("NO_POSITION", "no header, and an id that rises before the time"): stop(
            table("", [(k, i / 10, *at) for k, path in enumerate(paths) for i, at in enumerate(path)])),
        ("NO_POSITION", "the same, in order of time"): stop(
            table("", [(k, i / 10, *path[i]) for i in range(40) for k, path in enumerate(paths)])),
        ("NO_POSITION", "two of each column"): stop(table("t,id,x,y,x,y", mirrored)),
        ("NO_POSITION", "rival positions"): stop(table("t,id,cat_x,cat_y,dog_x,dog_y", mirrored)),
        ("NO_POSITION", "JSON with other words"):
            stop(lines({"Zeit": t, "Wer": who, "Ost": x, "Nord": y} for t, who, x, y in timed)),
        ("NO_POSITION", "two lists that are passed over"): stop(lines([
            {name: [{"t": t, "id": who, "x": x, "y": y} for t, who, x, y in records]
             for name, records in (("events", timed), ("hits", timed[:-12]))}])),
        ("NO_POSITION", "JSON with no record that marks a row"): stop(lines([
            {"players": [], **{name: [{"t": t, "id": who, "x": x, "y": y} for t, who, x, y in records]
                               for name, records in (("events", timed), ("hits", timed[:-12]))}}])),
        ("NO_POSITION", "Cyrillic"):
            stop(table("кадр,команда,номер,восток,север", rows).encode("cp1251"), seconds=None),
        ("NO_TIME", "none"): stop(table("who,x,y", [row[1:] for row in timed]), seconds=None),
        ("NO_TIME", "a time left"):
            stop(table("time_left,id,x,y", [(round(90 - t, 1), *rest) for t, *rest in timed])),
        ("NO_RATE", "frames"): stop(table("frame,team,shirt,x,y", rows), seconds=None),
        ("NO_RATE", "one id for two"): stop(table("tick,team,id,x,y", rows), seconds=None),
        ("NO_ROWS", "words for coordinates"): stop(
            table("t,id,x,y,pos_x,pos_y,loc_x,loc_y",
                  [(*row[:2], "far", "near", *row[2:]) for row in mirrored])),
        ("NO_ROWS", "a position that only other records have"): stop(
            table("t,id,kind,x,y,pos_x,pos_y,loc_x,loc_y",
                  [(0, 1, "flag", 5, 5, "", "", "", "")]
                  + [(*row[:2], "npc", "", "", *row[2:]) for row in mirrored]),
            "--where", "kind=npc"),
        ("TOO_LONG", "nanoseconds"): Stop(
            table("t,id,x,y", [(round(t * 1e10), *rest) for t, *rest in timed[:18]]),
            [path[:3] for path in paths]),
        ("ALL_DEAD", "no health"): stop(table("t,id,x,y,hp", [(*row, 0) for row in timed])),
        ("PLAYS", "two matches"): stop(table("t,id,x,y,match", [(*row, "A b") for row in timed]
                                             + [(*row[:2], 1, 1, "c") for row in timed])),
        ("PLAYS", "two rounds with ids of their own"): stop(
            table("t,id,x,y,round", [(*row, 1) for row in timed]
                  + [(t, who.upper(), y, x, 2) for t, who, x, y in timed])),
        ("TWO_PLACES", "an id of no known name"): stop(table("t,Wer's \"it\" $HOME,x,y", timed)),
        ("TWO_PLACES", "the same, one entity after another"):
            stop(table("t,Wer,x,y", sorted(timed, key=lambda row: row[1]))),
        ("TWO_PLACES", "spares"): stop(
            table("t,id,x,y", [each for row in timed for each in (row, (row[0], "?!", row[3], row[2]))])),
        ("TWO_PLACES", "an angle named like a frame"): stop(
            table("cyc,side,unum,x,y,turn", [(*row, dice.choice(["", 30, -45])) for row in rows]), *rate),
        ("TIME_UNIT", "slow steps"):
            stop(table("t,id,x,y", [(round(t * 300.07, 3), *rest) for t, *rest in timed]), seconds=1170.273),
        ("HEIGHT_AXIS", "a bumpy floor"): Stop(table("t,x,y,z", tall), [[(x, y) for _, x, y, _ in tall]]),
        ("FEW_ROWS", "a position that few rows have"): stop(
            table("t,id,x,y,pos_x,pos_y,loc_x,loc_y",
                  [(*row[:2], *[i if i < 3 else ""] * 2, *row[2:]) for i, row in enumerate(mirrored)])),
        ("FEW_ROWS", "an id that few rows have"): stop(
            table("t,id,uid,pid,x,y", [(t, 1 if i == 0 else "", who, f"{who} {t < 12}", x, y)
                                       for i, (t, who, x, y) in enumerate(timed)])),
        ("FEW_ROWS", "coordinates that are mostly words"): stop(
            table("t,id,x,y,pos_x,pos_y,loc_x,loc_y",
                  [(*row[:2], 1, i, *row[2:]) if i < 3 else (*row[:2], "far", "near", *row[2:])
                   for i, row in enumerate(mirrored)])),
        ("STILL", "a position that never moves"):
            stop(table("t,id,x,y,pos_x,pos_y,loc_x,loc_y", [(*row[:2], 5, 5, *row[2:]) for row in mirrored])),
        ("ROUGH", "a counter and ids of no known name"): stop(table("Bild,Seite,Trikot,X,Y", rows), *rate),
        ("LEAPS", "a counter that starts again"): Stop(
            table("Bild,Wer,X,Y",
                  [(i, k, *at) for k, path in enumerate(throws) for i, at in enumerate(path)]),
            throws, rate, 1.1),
    }


def stops_of_events(seed):
    paths, rows = squad(seed)
    log = table("t,id,x,y",
                [((frame - 100) / 10, f"{team} {shirt}", x, y) for frame, team, shirt, x, y in rows])

    def stop(events, times=(1, 2.5)):
        return Stop(log, paths, seconds=3.9, events=events, event_times=times)

    return {
        ("DECIMAL_MARK", "events"): stop("t;event\n1,000;Shot\n2,500;Goal\n"),
        ("SPLIT_NUMBERS", "events"): stop("t,event\n1,Shot,30\n2,Goal,40\n", (1, 2)),
        ("NO_TIME", "events"): stop("event,damage,wann\nShot,70,1\nGoal,90,2.5\n"),
        ("NO_RATE", "events"): stop("frame,event\n60,Shot\n150,Goal\n"),
        ("NO_ROWS", "events"): stop("t,wann,event\nearly,1,Shot\nlate,2.5,Goal\n"),
        ("OTHER_CLOCK", "events"): stop("t,wann,event\n1700000001,1,Shot\n1700000002.5,2.5,Goal\n"),
    }


def calls_of(*functions):
    """The text of each call of these in the importer."""
    call = rf'\b(?<!void )(?:{"|".join(functions)})\((?:{LITERAL}|[^;"])*;'
    for source in SOURCES.rglob("*.c"):
        yield from re.findall(call, source.read_text())


def wordings_of(call):
    """A pattern for each sentence that a call can put into a message."""
    for joined in re.findall(rf"(?:{LITERAL}\s*)+", call):
        text = re.sub(r'"\s*"', "", joined.strip()[1:-1].replace('\\"', "\0")).replace("\0", '"')
        if text.count(" ") >= 2:
            yield ".*".join(map(re.escape, re.split(r"%[.\d]*(?:zu|[sdg]|$)", text)))


class Advice(LogTest):
    def paste(self, stop):
        """The message that it stops with, having checked what comes of its advice."""
        self.write("log.txt", stop.log)
        command = [str(TRAILBACK), "convert", "log.txt", "-o", "-", *stop.given]
        if stop.events:
            command += ["--events", self.write("events.txt", stop.events).name]
        message = self.run_program(*command, status=1).stderr
        self.assertIsNotNone(advised_words(message), message)
        log = Imported(self.run_program("sh", "-c", f"{shlex.join(command)} {advised_words(message)}"))
        paths = sorted([point[1:3] for point in path] for path in log.paths.values())
        self.assertTrue(paths == sorted(stop.paths), message)
        if stop.seconds:
            self.assertEqual(max(path[-1][0] for path in log.paths.values()), stop.seconds, message)
        if stop.events:
            self.assertEqual(tuple(event["t"] for event in log.of_type("event")), stop.event_times, message)
        return message

    def test_the_advice_of_every_stop_gives_the_true_paths(self):
        messages, flaws = [], set()
        for seed in range(3):
            for (flaw, name), stop in {**stops_of_logs(seed), **stops_of_events(seed)}.items():
                flaws.add(flaw)
                with self.subTest(name, flaw=flaw, seed=seed):
                    messages.append(self.paste(stop))
        # A new flaw, or a new place that notes one, fails here until it has a case above.
        self.assertEqual(flaws | {"NONE"},
                         set(re.findall(r"\bFLAW_(\w+)", (SOURCES / "rows/flaw.h").read_text())))
        wordings = [wording for call in calls_of("row_source_stop", "row_source_doubt", "log_doubt_pair")
                    for wording in wordings_of(call)]
        self.assertGreater(len(wordings), len(flaws))
        self.assertEqual([each for each in wordings if not re.search(each, "".join(messages))], [])

    def test_no_other_stop_offers_flags(self):
        calls = list(calls_of("row_source_fail", "problems_fail", "row_source_stop", "row_source_doubt"))
        self.assertGreater(len(calls), 30)
        self.assertEqual([call for call in calls if "give --" in re.sub(r'"\s*"', "", call)], [])

    def test_flags_that_fail_their_trial_are_not_offered(self):
        paths, _ = squad(0)
        log = table("t,x,y", [(i, *at) for i, at in enumerate(paths[0])])
        creeping = table("t,x,y", [(i, f"12,{i:02}", f"7,{i + 9:02}") for i in range(40)])
        for name, content, events in (
            ("decimal commas", log.replace(".", ","), None),
            ("decimal commas that run smoothly", creeping, None),
            ("a name with a space", table("t,name,x,y", [(i, "Ann Lee", i, 2) for i in range(40)], " "),
             None),
            ("events on no clock of the log's", log, "t,wann,event\n90000,7000,Shot\n90001,7005,Goal\n"),
            ("events with no time", log, "event,damage\nShot,700\nGoal,900\n"),
        ):
            with self.subTest(name):
                self.write("log.txt", content)
                flags = ("--events", self.write("events.txt", events)) if events else ()
                message = self.trailback("info", "log.txt", *flags, status=1).stderr
                self.assertIn("not understood", message)
                self.assertNotIn("give --", message)
