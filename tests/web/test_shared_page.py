"""A shared page in Chromium, by mouse and keys."""

import json
import random

import numpy
from PIL import Image

from tests.support.browser import CONTROL
from tests.support.page import TEXT_SPY, PageTest
from tests.support.program import HEIST, SKIRMISH, replay_text
from tests.support.sharing import ICON_COLOR, NASTY, SCORE_TABLE, write_tiled_match
from tests.support.viewer import duel

RED = (255, 0, 0)
FOCUSED = "document.activeElement.name ?? document.activeElement.className"
# It gets a turn only when the page's own script gives way.
MESSAGE_SPY = """const said = new Set(), { port1, port2 } = new MessageChannel();
port1.onmessage = () => {
    const message = document.querySelector("[role=alert].message");
    if (message) said.add(message.textContent);
    if (!message?.hidden) port2.postMessage(null);
};
addEventListener("DOMContentLoaded", port1.onmessage);"""


class Desk(PageTest):
    def test_keys_and_mouse_work_the_match_and_the_address_follows(self):
        tab = self.visit(
            self.share("duel.json", "--at", 20, "--paused", "--camera", "overview", "--trail", 0)
        )
        self.expect_address("#t=20")
        tab.crop = (60, 100, 1120, 700)
        self.assertEqual(tab.value("document.title"), "Duel - Trailback")
        x, y, _ = self.spot(RED)
        tab.drag((600, 300), (640, 300), (700, 260))
        self.spot(RED, lambda *now: abs(now[0] - x - 100) < 3 and abs(now[1] - y + 40) < 3)
        tab.mouse("mouseWheel", (x + 260, y + 60), deltaX=0, deltaY=-200)
        self.spot(RED, lambda now_x, *_: 0 < now_x < x + 70)
        tab.press("5")
        self.expect_address("#t=50")
        tab.click(tab.control("next"))
        self.expect_address("#t=60")
        tab.press("ArrowLeft")
        self.expect_address("#t=55")
        tab.press("л", code="KeyK")
        tab.wait_for("parseFloat(location.hash.slice(3)) > 55.2")

    def test_a_link_leads_to_its_moment_and_search_from_any_host(self):
        self.share("duel.json", "--recap", 30)
        page = self.serve() + "page.html"
        tab = self.visit(page + "#t=84.2")
        self.expect_label("Jump")
        tab.press(".")
        self.expect_address("#t=84.3")
        tab.press(*"/event:Jump", "Enter")
        tab.press("Enter", modifiers=CONTROL)
        tab.wait_for("location.hash.includes('moment=1')")
        tab.press("k")
        tab.press("ArrowRight", modifiers=CONTROL)
        self.browser.send(
            "Browser.grantPermissions",
            browserContextId=tab.context,
            permissions=["clipboardReadWrite", "clipboardSanitizedWrite"],
        )
        tab.click(tab.control("Link"))
        self.expect_news("Copied a link")
        link = tab.value("navigator.clipboard.readText()")
        self.assertEqual(link, page + "#t=20&find=event:Jump&moment=2")
        tab = self.visit(link)
        tab.press(".")
        self.expect_address("#t=20.1&find=event:Jump&moment=2")
        tab.value("location.hash = '#t=1:10'")
        self.expect_address("#t=70")
        tab.value("location.hash = '#t=nonsense&moment=-3&find=%22'")
        self.expect_address("#t=70")
        tab.value("location.hash = '#match=../x&t=3'")
        self.expect_news("This page has no match called ../x")
        tab.value("location.hash = '#find=event:Jump&moment=9'")
        self.expect_news("moment 9, but the search finds 2")

    def test_no_link_is_given_to_a_match_that_the_page_lacks(self):
        tab = self.visit(self.share("duel.json", "--at", 20, "--paused"))
        self.expect_address("#t=20")
        tab.drop(self.write("other.json", duel(title="Other")))
        tab.wait_for("document.title.startsWith('Other')")
        self.expect_address("")
        tab.click(tab.control("Link"))
        self.expect_news("No link leads to a dropped file")

    def test_notes_on_a_log_fit_beside_it_and_can_be_dropped_on_its_page(self):
        log = self.write("walk.csv", "time,id,x,y\n" + "".join(f"{t},A,{t},2\n" for t in range(21)))
        page = self.share(log, "--paused")
        tab = self.visit(page)
        tab.press(*"nFirst", "Enter")
        self.expect_label("First")
        sent = self.download_from_menu("walk.csv.notes.json")
        self.trailback("check", self.download_from_menu("walk.json"))
        tab = self.visit(page)
        tab.press(*"nSecond", "Enter")
        tab.drop(sent)
        self.expect_news("Added 1 note from walk.csv.notes.json")
        self.expect_label("First")
        self.expect_label("Second")
        sent.rename(self.folder / sent.name)
        self.trailback("convert", log, "--from", 0, "-o", "again.json")
        self.assertIn("First", (self.folder / "again.json.notes.json").read_text())

    def test_notes_are_kept_merged_between_tabs_and_downloaded(self):
        packed = {"format": "trailback-notes", "version": 1, "notes": [{"t": 1, "text": "From the sender"}]}
        self.write("duel.json.notes.json", json.dumps(packed))
        page = self.share("duel.json", "--paused")
        first = self.visit(page)
        second = self.visit(page, beside=first)
        for tab, text in [(second, "二番"), (first, "Late")]:
            tab.send("Page.bringToFront")
            tab.press("n")
            tab.wait_for("document.activeElement.className === 'field'")
            tab.send("Input.imeSetComposition", text="ni", selectionStart=2, selectionEnd=2)
            tab.send("Input.insertText", text=text)
            tab.press("!", "Enter")
            second.wait_for(f"Object.values(localStorage).some(kept => kept.includes('{text}!'))")
        self.tab = first
        first.reload()
        self.expect_label("二番!")
        notes = json.loads(self.download_from_menu("duel.json.notes.json").read_text())["notes"]
        self.assertCountEqual([note["text"] for note in notes], ["From the sender", "二番!", "Late!"])

    def test_a_browser_that_keeps_nothing_says_so(self):
        tab = self.visit(self.share("duel.json", "--paused"))
        tab.value("Storage.prototype.setItem = () => { throw new Error('full'); }")
        tab.press(*"nHello", "Enter")
        self.expect_news("will not keep your changes")
        self.assertIn("Hello", self.download_from_menu("duel.json.notes.json").read_text())

    def test_text_stays_text_and_the_replay_comes_back(self):
        replay = self.write("nasty.json", duel(title=NASTY, map="museum").replace('"Red"', json.dumps(NASTY)))
        tab = self.visit(self.share(replay, "--paused"))
        self.assertEqual(tab.wait_for("document.title"), f"{NASTY} - Trailback")
        self.assertIn(NASTY[:40], tab.wait_for(SCORE_TABLE))
        self.assertEqual(tab.value("document.querySelectorAll('.view :is(script, img)').length"), 0)
        self.assertEqual(self.download_from_menu("nasty.json").read_bytes(), replay.read_bytes())

    def test_every_button_is_reached_by_tab_and_the_score_is_text(self):
        self.run_program(SKIRMISH, "--seed", 3, "-o", "match.json")
        report = self.trailback_json("info", "match.json", "--json")
        tab = self.visit(self.share("match.json", "--paused"))
        names = tab.value("[...document.querySelectorAll('.buttons button')].map(button => button.name)")
        self.assertLessEqual(
            {"play", "Heat", "Recap", "Files", "zone tool", "roster 1", "row 0", "search"}, set(names)
        )
        order = [
            names.index(name) for name in ("Files", "zone tool", "pen tool", "roster 1", "row 0", "play")
        ]
        self.assertEqual(order, sorted(order))
        for name in names[: names.index("step forward") + 1]:
            tab.press("Tab")
            self.assertEqual(tab.value(FOCUSED), name)
        tab.press("Enter")
        self.expect_address("#t=0.1")
        tab.wait_for(SCORE_TABLE)
        roles = [
            (node["role"]["value"], node.get("name", {}).get("value"))
            for node in tab.send("Accessibility.getFullAXTree")["nodes"]
            if not node["ignored"]
        ]
        self.assertIn(("button", "Pause or play (Space)"), roles)
        self.assertIn(("columnheader", "Kills"), roles)
        self.assertEqual(sum(role == "rowheader" for role, _ in roles), 8)
        (heading,) = (name for role, name in roles if role == "heading")
        self.assertRegex(heading, rf"^{report['winner'].title()} wins \d+ . \d+$")

    def test_a_folder_has_its_library_search_and_playtest(self):
        (self.folder / "runs").mkdir()
        for seed in range(1, 5):
            self.run_program(HEIST, "--bots", "--seed", seed, "-o", f"runs/seed-{seed}.json")
        found = self.trailback_json("find", "event:Steal", "runs", "--json")["moments"]
        page = self.share("runs")
        tab = self.visit(page)
        self.expect_label("Night at the museum")
        tab.click(tab.control("card 0"))
        tab.wait_for("/^#match=seed-\\d.json&t=/.test(location.hash)")
        tab.value("history.back()")
        self.expect_label("Choose seed-1.json")
        tab.value("history.forward()")
        tab.control("play")
        tab = self.visit(page + "#match=seed-2.json&t=9")
        tab.press(".")
        self.expect_address("#match=seed-2.json&t=9.1")
        tab = self.visit(page + f"#find=event:Steal&moment={len(found)}")
        tab.control(f"moment {len(found) - 1}")
        self.assertIsNone(tab.value(f"document.querySelector('[name=\"moment {len(found)}\"]')"))
        tab.press("p", modifiers=CONTROL)
        tab.control("route 0")
        tab.wait_for("location.hash.endsWith('playtest')")

    def test_a_hidden_tab_stands_still_and_less_motion_is_honoured(self):
        tab = self.new_tab()
        tab.send(
            "Emulation.setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce"}]
        )
        self.visit(self.share("duel.json"), tab=tab)
        tab.value("new Promise(done => setTimeout(done, 900))")
        self.expect_address("#t=0")
        tab.press("k")
        tab.wait_for("parseFloat(location.hash.slice(3)) > 0")
        other = self.new_tab(beside=tab)
        other.send("Page.bringToFront")
        tab.wait_for("document.hidden")
        other.value("new Promise(done => setTimeout(done, 1500))")
        held = float(tab.value("location.hash.slice(3)"))
        other.value("new Promise(done => setTimeout(done, 3000))")
        tab.send("Page.bringToFront")
        self.assertLess(
            float(tab.wait_for(f"location.hash !== '#t={held:g}' && location.hash.slice(3)")), held + 2.5
        )

    def test_it_rehearses_before_its_match_and_tells_nothing_of_that(self):
        tab = self.new_tab()
        tab.worker_script = TEXT_SPY + "const told = [], post = postMessage;"
        tab.worker_script += "self.postMessage = (message) => post(told[told.length] = message);"
        self.visit(self.share("duel.json", "--paused"), tab)
        tab.wait_for(SCORE_TABLE)
        texts = tab.worker_value("texts")
        self.assertLess(texts.index("Rehearsal"), texts.index("Duel"))
        told = tab.worker_value("JSON.stringify(told)")
        self.assertNotIn("rehearsal", told.lower())
        statuses = [message["status"] for message in json.loads(told) if "status" in message]
        self.assertFalse(any(status["isEmpty"] for status in statuses))
        # The picture does not wait for the result.
        self.assertNotIn("result", next(status for status in statuses if "title" in status))

    def test_a_large_page_shows_its_unpacking_and_answers_meanwhile(self):
        place = random.Random(1).randrange
        samples = [
            {"t": t, "type": "sample", "at": [[who, place(10**6), place(10**6)] for who in range(20)]}
            for t in range(20000)
        ]
        replay = self.write("large.json", replay_text(samples))
        tab = self.new_tab()
        tab.send("Page.addScriptToEvaluateOnNewDocument", source=MESSAGE_SPY)
        self.visit(self.share(replay, "--paused"), tab)
        shares = [int(text.split()[1][:-1]) for text in tab.value("[...said]") if "Unpacking" in text]
        self.assertGreaterEqual(len(shares), 2)
        self.assertEqual(shares, sorted(shares))
        self.assertEqual(self.download_from_menu("large.json").read_bytes(), replay.read_bytes())

    def test_an_old_browser_is_told_so_and_the_page_is_not_blamed(self):
        page = self.share("duel.json")
        self.expected_requests.add(page)
        tab = self.new_tab()
        tab.send("Page.addScriptToEvaluateOnNewDocument", source="delete window.DecompressionStream")
        tab.go(page)
        tab.wait_for("document.readyState === 'complete'")
        self.assertIn("This browser is too old", tab.value("document.body.innerText"))

    def test_a_page_that_is_damaged_or_cut_short_says_so(self):
        self.share("duel.json")
        page = self.folder / "page.html"
        page.write_text(page.read_text().replace('class="file">H4sI', 'class="file">'))
        tab = self.new_tab()
        self.expected_requests.add(page.as_uri())
        tab.go(page)
        tab.wait_for("document.body?.innerText.includes('This page is damaged')")
        page.write_text(page.read_text()[:500000])
        tab.reload()
        tab.wait_for("document.readyState === 'complete' && document.body.innerText.includes('cut short')")


class Pictures(PageTest):
    """A still from the page, beside the same from `render`."""

    def stills(self, *arguments):
        self.trailback("render", *arguments, "--size", "960x540", "-o", "native.png")
        tab = self.visit(self.share(*arguments, "--paused"))
        tab.press("e", modifiers=CONTROL)
        tab.click(tab.control("960x540"))
        self.assertIsNone(tab.value("document.querySelector('[name=MP4]')"))
        tab.press("a", modifiers=CONTROL)
        name = f"still-{len(list(self.folder.glob('downloads/*')))}.png"
        tab.press(*name)
        paths = self.folder / "native.png", self.download(name, lambda: tab.press("Enter"))
        return [numpy.asarray(Image.open(path).convert("RGB"), dtype=int) for path in paths]

    def assert_alike(self, *arguments, text_share=0.004):
        """Below the title bar, all that differs is the edges of letters and icons."""
        native, page = (picture[60:] for picture in self.stills(*arguments))
        self.assertGreater(len(numpy.unique(native.reshape(-1, 3), axis=0)), 100)
        self.assertLess((numpy.abs(native - page).max(axis=2) > 3).mean(), text_share, arguments)
        return page

    def test_a_heist_with_and_without_heat(self):
        self.run_program(HEIST, "--bots", "--seed", 41, "-o", "heist.json")
        self.assert_alike("heist.json", "--at", 84.2, "--camera", "overview", text_share=0.015)
        self.assert_alike("heist.json", "--at", 84.2, "--heat", text_share=0.015)

    def test_a_tiled_map_and_an_icon(self):
        page = self.assert_alike(write_tiled_match(self.folder), "--at", 5)
        self.assertGreater((page == ICON_COLOR).all(axis=2).sum(), 50)

    def test_images_of_every_kind(self):
        art = Image.merge(
            "RGB",
            [Image.linear_gradient("L"), Image.radial_gradient("L"), Image.linear_gradient("L").rotate(90)],
        ).crop((0, 0, 256, 160))
        turned = Image.Exif()
        turned[0x112] = 6
        for name, more in [
            ("a.jpg", {"exif": turned}),
            ("a.webp", {"lossless": True}),
            ("a.gif", {}),
            ("a.bmp", {}),
        ]:
            art.save(self.folder / name, **more)
            self.assert_alike(
                "duel.json", "--at", 5, "--camera", "overview", "--map", name, "--map-bounds", "0,0,100,60"
            )

    def test_a_mesh(self):
        self.write(
            "level.obj",
            "v 0 0 0\nv 100 0 0\nv 100 30 0\nv 0 30 0\nv 30 30 2\nv 70 30 2\nv 70 60 2\nv 30 60 2\n"
            "f 1 2 3 4\nf 5 6 7 8\n",
        )
        self.assert_alike("duel.json", "--at", 5, "--camera", "overview", "--map", "level.obj")

    def test_names_in_other_scripts_have_their_letters_and_are_joined(self):
        def ink(title):
            self.write("named.json", duel(title=title))
            return self.stills("named.json", "--at", 5)[1][:36, :600].min(axis=2) > 150

        # The boxes that stand for missing letters would all be alike.
        self.assertGreater((ink("影子刺客") != ink("一二三十")).sum(), 50)
        for letters in ("ب" * 12, "क्ष" * 5):
            joined, apart = (
                numpy.ptp(numpy.nonzero(ink(joint.join(letters)))[1]) for joint in ("", "\u200c")
            )
            self.assertLess(joined, 0.7 * apart)
