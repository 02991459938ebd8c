"""The recorder's C# binding."""

from tests.support.csharp import RECORDER, CSharpTest, on_dotnet
from tests.support.engines import BINDINGS
from tests.support.program import BUILD, plain_build_only
from tests.support.recording import LOCALES, of_type, strict_json

EVERY_CALL = """
    var yard = new[] { new Point(0, 0), new Point(4, 0), new Point(4, 3) };
    var xyz = new float[9]; var indices = new[] { 0, 1, 2 };
    Action everyCall = () => {
        rec.Spawn(1, "Zoë", "red", icon: "flag"); rec.Describe(1, "Vex", carriedBy: 2); rec.Move(1, 1, 2);
        rec.Face(1, 9); rec.Teleport(1, 3, 4); rec.State(1, "mood", "東京"); rec.State(1, "health", 9.5);
        rec.State(1, "armed", true); rec.Event("Hit", 1, at: new Point(1, 2), caption: "Ouch");
        rec.Kill(2, 1, "rail"); rec.Team("red", "Röd"); rec.Score("red", 1); rec.Stat(1, "Captures", 2);
        rec.Round("First"); rec.RoundEnd("red"); rec.Winner("red"); rec.Die(1); rec.Despawn(2);
        rec.Shape("zone", yard, name: "Pump", progress: 0.5); rec.Wall(yard); rec.Area("Yard", yard);
        rec.Mesh(xyz, indices); rec.Camera("c", "Hall", spectator: true); rec.PlaceCamera("c", 1, 2, 3, 4);
        rec.FollowWithCamera("c", 1); rec.Cut("c"); rec.Tick(0);
    };"""


@plain_build_only
class Mono(CSharpTest):
    def test_the_example_records_the_walk_in_any_locale(self):
        example = self.build(BINDINGS / "csharp/Example.cs", *RECORDER)
        self.run_program(*example)
        plain = strict_json(self.folder / "walk.json")["log"]
        self.env.update(LOCPATH=str(LOCALES), LC_ALL="de_DE", LANG="de_DE")
        self.run_program(*example)
        self.assertEqual(strict_json(self.folder / "walk.json")["log"], plain)
        self.assert_is_the_example([10, 0, 4], 90)
        self.assertEqual(self.run_main("Say(0.5);", RECORDER), ["0,5"])

    def test_every_call_reaches_the_recorder(self):
        self.write("All.cs", """using Trailback; using System; using System.Collections.Generic;
            class All { static void Main() {
                const uint id = 4000000000;
                var rec = new Recorder("é.json", new Options { Id = "x", Interval = 0.5 });
                rec.Spawn(id, kind: Kind.Projectile, radius: 0.25, owner: 0); rec.Move(id, 1, 2, 3);
                rec.Camera("c", team: "blue", width: 9); rec.FollowWithCamera("c", id);
                rec.State(id, "mood", "東京"); rec.State(id, "armed", true);
                rec.Tick(0); rec.Pause(); rec.Tick(5); rec.Resume(); rec.Flush(); rec.Teleport(id, 5, 6);
                var data = new Dictionary<string, object> { ["a"] = 1, ["b"] = false, ["c"] = 'x' };
                rec.Event("Hit", target: 0, at: new Point(7, 8, 9), data: data);
                rec.Despawn(id); rec.Cut(null); rec.Face(1, double.NaN);
                Console.WriteLine(rec.Path + " " + rec.ErrorMessage);
                rec.Dispose(); rec.Tick(9); rec.Dispose();
            } }""")
        self.assert_wrote_every_record(self.run_program(*self.build("All.cs", *RECORDER)).stdout)

    def test_the_story_reaches_the_recorder(self):
        self.write("Story.cs", """using Trailback;
            class Story { static int Main() {
                var rec = new Recorder("match.json");
                rec.Team("red", label: "Röd", color: "#ff0000"); rec.Round("First");
                rec.Spawn(1, icon: "shield", maxHealth: 150, fresh: true); rec.Spawn(2, carriedBy: 1);
                rec.Camera("tv", spectator: true); rec.Tick(0);
                rec.Describe(1, "Vex", "red", Kind.Npc, "#00ff00", 0.5, 2, "bolt", 80);
                rec.Describe(2, "", "", color: "", radius: -1, owner: Recorder.Nobody, icon: "",
                             maxHealth: -1, carriedBy: Recorder.Nobody);
                rec.Event("Capture", icon: "flag", caption: "At last");
                rec.Kill(1, 2, "rail"); rec.Kill(Recorder.Nobody, 1); rec.Die(2);
                rec.Score("red", 1.5); rec.Stat(1, "Captures", 2); rec.Camera("tv", spectator: false);
                rec.RoundEnd("red"); rec.Round(); rec.RoundEnd(); rec.Winner("red");
                return (int)rec.Close();
            } }""")
        self.run_program(*self.build("Story.cs", *RECORDER))
        self.assert_told_the_story()

    def test_the_level_shapes_and_saves_reach_the_recorder(self):
        self.write("Level.cs", """using Trailback;
            class Level { static int Main() {
                var rec = new Recorder("match.json");
                Point[] yard = { new Point(0, 0), new Point(4, 0), new Point(4, 3) };
                rec.Wall(new[] { yard[0], yard[1] });
                rec.Wall(new[] { new Point(1, 1), new Point(2, 1), new Point(2, 2), new Point(1, 1) });
                rec.Area("Gård", yard);
                rec.Mesh(new[] { 9, 9, 9, 0, 0, 0, 4, 0, 0, 4, 3, 0.5f }, new[] { 1, 2, 3 });
                rec.Shape("zone", new[] { new Point(1, 2, 3) }, 2.5, name: "Pump", team: "red",
                          color: "#00ff00", icon: "flag", progress: 0, over: 4);
                rec.Shape(null, yard, seconds: 0.5, closed: true, blocksSight: true); rec.Shape("zone", null);
                var tail = new Recorder(null, new Options { KeepSeconds = 2 });
                for (int t = 0; t <= 20; t++) { tail.Move(1, t / 2.0, 0); tail.Tick(t / 2.0); }
                if (tail.Save("missing/tail.json") != Code.Open) return 9;
                System.Console.Write(System.Text.Encoding.UTF8.GetString(tail.SaveBytes()));
                return (int)rec.Close() + (int)tail.Save("tail.json");
            } }""")
        printed = self.run_program(*self.build("Level.cs", *RECORDER)).stdout
        self.assertEqual(printed, (self.folder / "tail.json").read_text())
        self.assert_wrote_the_level_and_a_tail()

    def test_a_frames_calls_allocate_nothing(self):
        printed = self.run_main('var rec = new Recorder("match.json");' + EVERY_CALL + """
            everyCall();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 1000; i++) everyCall();
            long after = GC.GetAllocatedBytesForCurrentThread();
            GC.KeepAlive(new byte[100]);
            bool isCounted = GC.GetAllocatedBytesForCurrentThread() > after;
            Say(after - before, isCounted, rec.Close());""", RECORDER)
        self.assertEqual(printed, ["0 True Ok"])

    def test_one_calls_arguments_never_spoil_anothers(self):
        self.run_main("""
            rec.Move(1, 0, 0);
            foreach (int length in new[] { 300, 2, 100000, 0, 85 })
                rec.State(1, "said", new string('東', length));
            rec.Event("Hit", at: new Point(1, 2, 3), caption: "Ouch",
                      data: new Dictionary<string, object> { ["first"] = "a", ["second"] = new Meddler() });
            rec.Close();""", RECORDER, """
            static Recorder rec = new Recorder("match.json");
            class Meddler {
                public override string ToString() { rec.Cut("another text"); GC.Collect(); return "b"; }
            }""")
        log = strict_json(self.file)["log"]
        self.assertEqual([record["value"] for record in of_type(log, "state")],
                         ["東" * length for length in [300, 2, 1024 // 3, 0, 85]])
        self.assertEqual(of_type(log, "event"), [{"t": 0, "type": "event", "name": "Hit", "pos": [1, 2, 3],
                                                  "caption": "Ouch", "data": {"first": "a", "second": "b"}}])

    def test_a_missing_or_old_library_is_an_error_and_no_call_throws(self):
        game = self.build_main('var rec = new Recorder("match.json");' + EVERY_CALL + """
            everyCall(); rec.Pause(); rec.Resume();
            Say(rec.HasLibrary, rec.Error, rec.Flush(), rec.Save("a.json"), rec.SaveBytes() == null,
                rec.Path == "", rec.Close(), rec.ErrorMessage);""", RECORDER)
        said = 'False Open Open Open True True Open the native library "trailback" is '
        self.hide_libraries()
        self.assertIn(said + "missing", self.run_program(*game).stdout)
        self.write("old.c", "void *trailback_open(void) { return 0; }\n")
        self.run_program("cc", "-shared", "old.c", "-o", "libtrailback.so")
        self.env["LD_LIBRARY_PATH"] = str(self.folder)
        self.assertIn(said + "older", self.run_program(*game).stdout)


@on_dotnet
class Dotnet(Mono):
    pass


@plain_build_only
class CompiledIn(CSharpTest):
    def test_players_for_ios_and_webgl_look_within_the_game_and_the_editor_does_not(self):
        body = """var rec = new Recorder("match.json"); rec.Move(1, 1, 2); rec.Tick(0); Say(rec.Close());"""
        within = self.write("within.so", (BUILD / "libtrailback.so").read_bytes())
        self.hide_libraries()
        for defines, code in [(["UNITY_IOS"], "Ok"), (["UNITY_TVOS"], "Ok"), (["UNITY_WEBGL"], "Ok"),
                              (["UNITY_IOS", "UNITY_EDITOR"], "Open"), (["UNITY_ANDROID"], "Open")]:
            game = self.build_main(body, RECORDER, defines=defines)
            done = self.run_program(*game, env={**self.env, "LD_PRELOAD": str(within)})
            self.assertEqual(done.stdout, code + "\n", defines)
