"""The Unity components, on a stand-in for Unity, and the package that holds them."""

import json
import re

import numpy

from tests.support.csharp import MATCH, ORANGE, PLAYER, RECORDER, UNITY_STAND_IN, CSharpTest, on_dotnet
from tests.support.engines import BINDINGS
from tests.support.program import BUILD, ROOT, ProgramTest, plain_build_only
from tests.support.recording import LEVEL_RECORDS, of_type, samples, strict_json

# The files that a game which only records has copied since the first release.
RECORDING = [*RECORDER, *BINDINGS.glob("unity/*.cs"), UNITY_STAND_IN]
SHOWING = [*PLAYER, BINDINGS / "unity-recap/TrailbackRecap.cs", UNITY_STAND_IN]
PACKAGE = BUILD / "unity/com.trailback.replay"
FRAMES = """static void Frames(int count, params MonoBehaviour[] scene) {
    for (int i = 0; i < count; i++, Time.timeAsDouble += 0.5)
        foreach (var message in new[] { "Update", "LateUpdate" })
            foreach (var component in scene) if (component.enabled) component.SendMessage(message);
}"""
MOUSE = """static void Mouse(TrailbackRecap recap, EventType type, float x, float y, float lines = 0) {
    Event.current = new Event { type = type, mousePosition = new Vector2(x, y), delta = { y = lines } };
    recap.SendMessage("OnGUI");
}"""


@plain_build_only
class Mono(CSharpTest):
    usings = "using UnityEngine; using UnityEngine.AI;"

    def replays(self):
        found = [strict_json(path) for path in self.folder.glob("replays/*")]
        return sorted((replay["title"], replay["log"][-1]["t"], replay["log"][-1].get("result", ""))
                      for replay in found)

    def test_an_entity_is_recorded_until_it_dies(self):
        path, = self.run_main("""
            var recorder = new TrailbackRecorder { enabled = true };
            var thief = new TrailbackEntity { name = "Thief", team = "red", enabled = true };
            thief.transform.position = new Vector3 { x = 1, y = 2, z = 3 };
            thief.transform.eulerAngles = new Vector3 { y = 30 };
            Frames(2, recorder); thief.Die(); Frames(1, recorder); recorder.Finish("Caught");
            Say(TrailbackRecorder.LastPath);""", RECORDING, FRAMES)
        log = strict_json(self.folder / path)["log"]
        self.assertEqual([log[0]["name"], log[0]["team"], samples(log)[0][1]],
                         ["Thief", "red", [[1, 1, 2, 3, 60]]])
        self.assertEqual([record["t"] for record in of_type(log, "despawn")], [1])
        self.assertEqual(log[-1], {"t": 1, "type": "end", "result": "Caught"})
        self.assertEqual(self.warnings, [])

    def test_the_navigation_mesh_is_passed_on_and_a_tail_is_kept(self):
        self.assertEqual(self.run_main("""
            NavMesh.standIn.vertices = new[] {
                new Vector3(), new Vector3 { x = 4 }, new Vector3 { x = 4, y = 3, z = 0.5f } };
            NavMesh.standIn.indices = new[] { 0, 1, 2 };
            Frames(1, new TrailbackRecorder { recordNavMesh = true, keepSeconds = 2, enabled = true });
            Say(TrailbackRecorder.Current.Save("match.json"));""", RECORDING, FRAMES), ["Ok"])
        self.assertEqual(of_type(strict_json(self.file)["log"], "level"), [LEVEL_RECORDS[3]])
        self.assertEqual(self.replays(), [])

    def test_an_older_scenes_recorder_never_touches_a_newer_ones_recording(self):
        self.run_main("""
            var old = new TrailbackRecorder { title = "old", is2D = true, enabled = true };
            new TrailbackEntity().enabled = true;
            Frames(3, old);
            var next = new TrailbackRecorder { title = "next", enabled = true };
            Frames(2, next, old); old.Finish("Not its own"); Frames(2, next, old);
            old.enabled = false;
            Frames(3, next); next.Finish("Won");""", RECORDING, FRAMES)
        self.assertEqual(self.replays(), [("next", 3, "Won"), ("old", 1, "")])
        headings = {replay["title"]: {at[0][4] for _, at in samples(replay["log"])}
                    for replay in map(strict_json, self.folder.glob("replays/*"))}
        self.assertEqual(headings, {"old": {0}, "next": {90}})

    def test_an_older_scenes_recorder_starts_again_when_the_newer_has_gone_unless_it_was_finished(self):
        self.assertEqual(self.run_main("""
            var world = new TrailbackRecorder { title = "world", enabled = true };
            Frames(2, world);
            var duel = new TrailbackRecorder { title = "duel", enabled = true };
            Frames(3, world, duel); duel.Finish("Won"); Frames(9, world, duel);
            Say(TrailbackRecorder.Current == null);
            duel.enabled = false;
            Frames(5, world); world.Finish("Left"); Frames(2, world);
            duel.enabled = true;
            Frames(4, world, duel); duel.enabled = false; Frames(2, world);
            Say(TrailbackRecorder.Current == null);""", RECORDING, FRAMES), ["True", "True"])
        self.assertEqual(self.replays(),
                         [("duel", 1, "Won"), ("duel", 1.5, ""), ("world", 0.5, ""), ("world", 2, "Left")])

    def test_each_missing_library_warns_once(self):
        self.hide_libraries()
        printed = self.run_main("""
            var recap = new TrailbackRecap { enabled = true };
            for (int match = 0; match < 3; match++) {
                var recorder = new TrailbackRecorder { enabled = true };
                var thief = new TrailbackEntity { enabled = true };
                Frames(2, recorder); thief.Teleported(); TrailbackRecorder.Current.Cut("hall"); thief.Die();
                recorder.enabled = false;
                Say(recap.Show(TrailbackRecorder.LastPath)); Frames(1, recap);
            }""", {*RECORDING, *SHOWING}, FRAMES)
        self.assertEqual(printed, ["False"] * 3)
        self.assertEqual([re.search('"(.*)" is missing', line)[1] for line in self.warnings],
                         ["trailback", "trailback-player"])

    def test_a_game_may_have_a_global_class_of_any_name_that_the_bindings_use(self):
        sources = {*RECORDING, *SHOWING}
        words = set(re.findall(r"\b[A-Z]\w*", "".join(path.read_text() for path in sources)))
        names = {word for word in words if not re.fullmatch(r"System|UnityEngine|Trailback\w*|Main", word)}
        self.assertLessEqual({"Options", "Recorder", "Kind", "Time", "Debug", "Encoding", "Event"}, names)
        self.write("Game.cs", "".join(f"class {name} {{ }} class {name}<_> {{ }}\n" for name in names) + """
            class Start { static void Main() =>
                new TrailbackRecorder { title = "Mine", enabled = true }.Finish("Done"); }""")
        self.run_program(*self.build("Game.cs", *sources))
        self.assertEqual(self.replays(), [("Mine", 0, "Done")])

    def test_the_recap_is_upright_on_a_texture_that_is_replaced_when_its_size_changes(self):
        self.write("match.json", MATCH)
        self.assertEqual(self.run_main("""
            var recap = new TrailbackRecap {
                recapSeconds = 0, fullScreen = false, width = 600, height = 360 };
            recap.textureChanged.AddListener(texture => Say(texture == null ? 0 : texture.width));
            recap.enabled = true;
            Say(recap.Show("absent.json"), recap.ShowBytes(File.ReadAllBytes("match.json")));
            recap.Player.SetView(controls: Trailback.Playback.ReplayControls.Bare);
            Time.unscaledDeltaTime = 1;
            Frames(5, recap);
            var first = recap.Texture;
            File.WriteAllBytes("pixels", first.standInApplied);
            Mouse(recap, EventType.Repaint, 0, 0);
            recap.width = -5;
            Frames(2, recap);
            var second = recap.Texture;
            var player = recap.Player;
            recap.enabled = false;
            Say(first.standInIsDestroyed, second.standInIsDestroyed, player.Duration,
                GUI.standInDrawn == null);
            """, SHOWING, FRAMES + MOUSE), ["False True", "600", "1", "0", "True True 0 True"])
        self.assertRegex("\n".join(self.warnings), r"\ATrailback: .*absent.json.*\Z")
        from_the_bottom = numpy.fromfile(self.folder / "pixels", "u1").reshape(360, 600, 4)
        self.assertEqual(list(from_the_bottom[-1 - 100, 300]), ORANGE)

    def test_a_recap_that_covers_the_screen_takes_the_mouse_until_close_is_pressed(self):
        self.write("match.json", MATCH)
        *printed, height = self.run_main("""
            Screen.width = 600; Screen.height = 360;
            var recap = new TrailbackRecap { recapSeconds = 5, enabled = true };
            recap.closed.AddListener(() => Say("closed", recap.Player == null, recap.Texture == null));
            recap.Show("match.json");
            Time.unscaledDeltaTime = 1;
            Frames(6, recap); Mouse(recap, EventType.Repaint, 0, 0);
            Say(recap.Player.Status, GUI.standInDrawn == recap.Texture, recap.Texture.height);
            int y = 360;
            for (; y > 0 && recap.Player != null; y -= 10) {
                Mouse(recap, EventType.MouseDown, 540, y); Mouse(recap, EventType.MouseUp, 540, y);
                Frames(1, recap);
            }
            Say(y);""", SHOWING, FRAMES + MOUSE)
        self.assertEqual(printed, ["AtEnd, InRecap True 360", "closed True True"])
        self.assertGreater(int(height), 180, "Close is in the lower half")


@on_dotnet
class Dotnet(Mono):
    pass


@plain_build_only
class Package(CSharpTest):
    def test_its_scripts_and_its_own_library_make_a_game(self):
        self.env["LD_LIBRARY_PATH"] = str(PACKAGE / "Plugins/Linux")
        if not (PACKAGE / "Plugins/Linux").is_dir():
            self.skipTest("Unity runs on Linux only on x86-64")
        printed = self.run_main("""new TrailbackRecorder().enabled = new TrailbackRecap().enabled = true;
            Say(TrailbackRecorder.Current.Close());""", [*PACKAGE.glob("Runtime/*.cs"), UNITY_STAND_IN])
        self.assertEqual(printed, ["Ok"])


@plain_build_only
class Layout(ProgramTest):
    def test_the_manifest_has_this_version_and_the_assembly_is_not_named_as_a_library_is(self):
        manifest = json.loads((PACKAGE / "package.json").read_text())
        self.assertIn(manifest["version"], self.trailback("--version").stdout.split())
        self.assertEqual([manifest["name"], manifest["unity"]], [PACKAGE.name, "2020.2"])
        definition, = PACKAGE.glob("Runtime/*.asmdef")
        assembly = json.loads(definition.read_text())["name"]
        self.assertNotIn(assembly.lower(), ["trailback", "trailback-player"])

    def test_everything_has_a_guid_of_its_own_and_those_that_scenes_hold_never_change(self):
        guids = {path.name: re.search(r"^guid: (\w{32})$", (path.parent / f"{path.name}.meta").read_text(),
                                      re.M)[1] for path in PACKAGE.rglob("*") if path.suffix != ".meta"}
        self.assertEqual(len(set(guids.values())), len(list(PACKAGE.rglob("*.meta"))))
        self.assertEqual([guids[f"Trailback{name}.cs"] for name in ["Recorder", "Entity", "Recap"]], [
            "78b90a32ffab272d1710a1fe9f3bb0af", "9b19e7a0f046e17251c3610f22dd2892",
            "daa122ca8fb8d98c085271af6960790c"])

    def test_each_plugin_is_enabled_only_where_it_runs(self):
        libraries = ["libtrailback.so", "standalone/libtrailback-player.so", "windows/trailback.dll",
                     "windows/trailback-player.dll", "amalgamation/trailback.c", "amalgamation/trailback.h"]
        for name in libraries:
            self.write(name, "")
        self.run_program(ROOT / "recorder/unity/package.sh", self.folder, "1.0.0", cwd=ROOT)
        plugins = self.folder / "unity" / PACKAGE.name / "Plugins"
        enabled = {path.stem: re.findall(r"(\w+)\n +second:\n +enabled: 1|OS: (\w+)", path.read_text())
                   for path in plugins.glob("*/*.meta")}
        linux, windows = ["Editor", "Linux", "Linux64"], ["Editor", "Windows", "Win64"]
        expected = {"trailback.dll": windows, "trailback-player.dll": windows,
                    "trailback.c": ["iOS", "tvOS", "WebGL"], "trailback.h": ["iOS", "tvOS", "WebGL"]}
        if (plugins / "Linux").is_dir():
            expected.update({"libtrailback.so": linux, "libtrailback-player.so": linux})
        self.assertEqual({name: list(map("".join, found)) for name, found in enabled.items()}, expected)
