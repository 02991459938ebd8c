"""The empty page, and the element for a game's site."""

import gzip
import json
import shutil

from tests.support.browser import CONTROL
from tests.support.page import NEWS, TEXT_SPY, PageTest
from tests.support.program import BUILD, ROOT, replay_text
from tests.support.sharing import ICON_COLOR, SCORE_TABLE, write_long_match, write_tiled_match
from tests.support.viewer import duel

EMPTY_PAGE = (BUILD / "web/index.html").as_uri()
TROUBLE = "document.querySelector('#trouble').textContent"
AS_IN_SAFARI = """const getReader = ReadableStream.prototype.getReader;
ReadableStream.prototype.getReader = function (options) {
    if (options) throw new TypeError("not a byte stream");
    return getReader.call(this);
};"""
FAILING_DISK = """const read = ReadableStreamBYOBReader.prototype.read;
let reads = 0;
ReadableStreamBYOBReader.prototype.read = function (view) {
    return ++reads > 1 ? Promise.reject(new DOMException("gone")) : read.call(this, view);
};"""
SITE = """<!DOCTYPE html><link rel="icon" href="data:,"><script src="trailback-player.js"></script>
<body style="margin: 0"><trailback-player %s style="width: 800px"></trailback-player>
<script>
const player = document.querySelector("trailback-player"), heard = [];
for (const type of ["ready", "ended", "close", "error", "warning"])
    player.addEventListener(type, (event) => heard.push(event.detail ?? type));
</script>"""


class EmptyPage(PageTest):
    def expect_title(self, title):
        self.tab.wait_for(f"document.title === '{title} - Trailback'")

    def test_it_opens_replays_maps_and_folders_that_are_dropped(self):
        tab = self.visit(EMPTY_PAGE)
        tab.drop(self.folder / "duel.json")
        self.expect_title("Duel")
        write_tiled_match(self.folder / "game", title="Tiled")
        tab.drop(self.folder / "game")
        self.expect_label("replays")
        tab.click(tab.control("card 1"))
        self.expect_label("Tiled")
        tab.click(tab.control("card 0"))
        self.expect_title("Tiled")
        self.spot(ICON_COLOR)
        self.assertEqual(tab.value(NEWS), "")

    def test_files_that_are_picked_together_find_each_other(self):
        match = write_tiled_match(self.folder, title="Tiled")
        tab = self.visit(EMPTY_PAGE)
        tab.pick("#files", match, *(self.folder / "art").iterdir())
        self.expect_title("Tiled")
        self.spot(ICON_COLOR)
        self.assertEqual(tab.value(NEWS), "")
        yard = {
            "format": "trailback-map",
            "version": 1,
            "name": "Yard",
            "bounds": [0, 0, 50, 50],
            "areas": [{"name": "Pond", "points": [[0, 0], [9, 0], [9, 9], [0, 9]]}],
        }
        tab.pick(
            "#files",
            self.write("yard.json", json.dumps(yard)),
            self.write("log.csv", "time,id,x,y\n" + "".join(f"{t},A,{t},2\n" for t in range(21))),
        )
        self.expect_title("log.csv")
        tab.value("location.hash = '#find=in:Pond'")
        tab.control("moment 0")

    def test_logs_are_decoded_and_asked_about(self):
        tab = self.visit(EMPTY_PAGE)
        rows = "".join(
            f"{t},{name},{t},{y}\n" for t in range(9) for name, y in [("Zoe\u0308", 1), ("ΣΟΦΊΑ", 5)]
        )
        tab.drop(self.write("wide.csv", ("time,name,x,y\n" + rows).encode("utf-16")))
        self.expect_label("Zoë")
        tab.value("location.hash = '#find=name=σοφία'")
        tab.control("moment 0")
        tab.drop(ROOT / "tests/cli/misread/japanese-shift-jis.csv")
        tab.click(tab.control("open log"))
        self.expect_title("japanese-shift-jis.csv")

    def test_a_bad_or_oversized_file_gets_its_message(self):
        tab = self.visit(EMPTY_PAGE)
        tab.drop(self.write("bad.json", '{"format": "trailback",\n"version": 99, "log": []}'))
        self.assertRegex(tab.wait_for(TROUBLE), r"^bad.json:2: .*version")
        tab.drop(BUILD / "web/index.html")
        tab.wait_for(f"{TROUBLE}.startsWith('index.html: this is a web page')")
        with (self.folder / "huge.json").open("wb") as huge:
            huge.truncate(2**30 + 1)
        tab.drop(self.folder / "huge.json")
        tab.wait_for(f"{TROUBLE}.startsWith('huge.json: it is past the limit of 1 GiB')")
        tab.drop(self.folder / "duel.json")
        self.expect_title("Duel")

    def test_a_long_file_is_read_whole_in_pieces(self):
        replay, walked = write_long_match(self.folder)
        self.trailback("convert", replay, "-o", "long.csv")
        self.write("long.json.gz", gzip.compress(replay.read_bytes(), 0))
        for name, script in [
            ("long.json", ""),
            ("long.json", AS_IN_SAFARI),
            ("long.json.gz", ""),
            ("long.csv", ""),
        ]:
            with self.subTest(name=name, script=script):
                self.assertGreater((self.folder / name).stat().st_size, 6 * 2**20)
                tab = self.new_tab()
                tab.worker_script = script
                self.visit(EMPTY_PAGE, tab).drop(self.folder / name)
                self.assertIn(walked, tab.wait_for(SCORE_TABLE))
                self.assertRegex(tab.value(NEWS), "^(long.csv: read 3 entities.*)?$")

    def test_a_long_file_that_fails_midway_gets_its_message(self):
        replay, _ = write_long_match(self.folder)
        tab = self.new_tab()
        tab.worker_script = FAILING_DISK
        self.visit(EMPTY_PAGE, tab).drop(replay)
        self.assertRegex(tab.wait_for(TROUBLE), "^long.json: cannot read it")
        tab.drop(self.folder / "duel.json")
        self.expect_title("Duel")

    def test_its_rehearsal_is_drawn_and_leaves_no_trace(self):
        tab = self.new_tab()
        tab.worker_script = TEXT_SPY
        self.visit(EMPTY_PAGE, tab)
        self.assertLessEqual({"Rehearsal", "YARD"}, set(tab.worker_value("texts")))
        tab.drop(self.write("bad.json", "{"))
        self.assertRegex(tab.wait_for(TROUBLE), "^bad.json")
        self.assertEqual(tab.value("document.title + location.hash"), "Trailback")
        self.assertEqual(tab.value("localStorage.length"), 0)
        self.assertNotIn("rehearsal", tab.value("document.querySelector('.view').innerHTML").lower())

    def test_long_work_shows_progress_and_can_be_cancelled(self):
        # A list of the game's own makes a record slow to read.
        events = [{"t": t / 100, "type": "event", "name": "Ping", "ours": [t]} for t in range(20000)]
        long = replay_text(events).replace(
            "\n]}", "," + ",\n".join([json.dumps(events[-1])] * 1500000) + "\n]}"
        )
        tab = self.visit(EMPTY_PAGE)
        tab.drop(self.write("long.json", long))
        self.expect_news("Opening")
        self.spot((0x56, 0xB4, 0xE9), lambda x, y, count: count > 30 and abs(y - 443) < 9)
        tab.press("Escape")
        self.expect_news("Cancelled")
        tab.drop(self.folder / "duel.json")
        self.expect_title("Duel")
        tab.press("s", modifiers=CONTROL)
        tab.click(tab.middle_of("#licences summary"))
        tab.wait_for("document.querySelector('#licence-text').textContent.includes('==== Expat ====')")


class Element(PageTest):
    def site(self, attributes, *requests):
        shutil.copy(BUILD / "web/trailback-player.js", self.folder)
        self.write("index.html", SITE % attributes)
        site = self.serve()
        self.expected_requests |= {site + name for name in ("trailback-player.js", *requests)}
        return self.visit(site + "index.html")

    def test_it_fetches_what_the_replay_names_and_nothing_else(self):
        write_tiled_match(self.folder / "my game")
        art = [f"my%20game/art/{name}" for name in ("level.tmx", "plain.png", "glass.png", "face.png")]
        tab = self.site(
            'src="my game/replays/match.json?v=2" at="3" paused', "my%20game/replays/match.json?v=2", *art
        )
        tab.wait_for("heard.length")
        self.assertEqual(
            tab.value("[heard, player.currentTime, player.duration, player.paused]"), [["ready"], 3, 10, True]
        )
        before = self.spot(ICON_COLOR)
        tab.value("player.currentTime = 9.5")
        self.spot(ICON_COLOR, lambda x, *_: x > before[0] + 50)
        tab.value("player.currentTime = NaN; document.body.append(player)")
        self.assertEqual(tab.value("player.play(), [player.paused, player.currentTime]"), [False, 9.5])
        tab.wait_for("heard.includes('ended')")

    def test_an_end_screen_hears_of_close_and_takes_another_match(self):
        self.write("other.json", duel(title="Other", map="museum").replace('"t": 100,', '"t": 120,'))
        tab = self.site('src="duel.json" recap="2" closable', "duel.json", "other.json")
        tab.wait_for("heard.includes('ended')")
        tab.value("player.shadowRoot.querySelector('[name=Close]').focus()")
        tab.press("Enter")
        tab.wait_for("heard.includes('close')")
        tab.value("player.src = 'other.json'")
        tab.wait_for("player.duration === 120")

    def test_one_that_loads_out_of_sight_is_drawn_when_it_is_shown(self):
        tab = self.site('src="duel.json" at="20" camera="overview" paused style="display: none"', "duel.json")
        tab.wait_for("heard.includes('ready')")
        tab.value("player.style = 'width: 800px'")
        self.spot((255, 0, 0))

    def test_a_warning_goes_to_the_site_and_not_to_its_visitors(self):
        self.write("lost.json", duel(map="lost.png"))
        tab = self.site('src="lost.json" paused', "lost.json", "lost.png")
        self.assertIn("lost.png", tab.wait_for("heard.find(text => text !== 'ready')"))
        self.assertEqual(tab.value("player.shadowRoot.querySelector('[role=status]').textContent"), "")
        tab.errors.clear()

    def test_a_replay_that_cannot_be_had_is_an_event_and_a_message(self):
        self.write("bad.json", '{"format": "trailback", "version": 99}')
        tab = self.site('src="bad.json"', "bad.json", "gone.json")
        self.assertRegex(tab.wait_for("heard[0]"), "bad.json:1: .*version")
        tab.value("player.src = 'gone.json'")
        self.assertEqual(tab.wait_for("heard[1]"), "gone.json: the server answered 404")
        self.assertEqual(
            tab.value("player.shadowRoot.querySelector('[role=alert]').innerText"), tab.value("heard[1]")
        )
        self.assertEqual(len(tab.errors), 1)
        tab.errors.clear()
