"""The player's C# binding."""

import re

import numpy

from tests.support.csharp import MATCH, ORANGE, PLAYER, CSharpTest, on_dotnet
from tests.support.program import BUILD, ROOT, plain_build_only


@plain_build_only
class Mono(CSharpTest):
    usings = "using Trailback.Playback;"

    def setUp(self):
        super().setUp()
        self.write("日本.json", MATCH)

    def test_it_declares_every_function_of_the_header(self):
        declared = re.findall(r"^TRAILBACK_PLAYER_API .*?(\w+)\(",
                              (ROOT / "viewer/trailback_player.h").read_text(), re.M)
        self.assertCountEqual(re.findall(r"extern \w+ (\w+)\(", PLAYER[-1].read_text()), declared)

    def test_it_draws_the_very_pixels_that_c_does(self):
        self.write("levels/yard.json", '{"format":"trailback-map","version":1,"bounds":[-9,0,70,50]}')
        self.write("named.json", re.sub(r'"map":{.*?}', '"map":"yard.json"', MATCH))
        self.write("draw.c", r"""#include <stdio.h>
            #include "trailback_player.h"
            static uint32_t pixels[360][603];
            static void draw(trailback_player *player) {
                trailback_player_draw(player, pixels, 600, 360, sizeof pixels[0]);
                fwrite(pixels, sizeof pixels, 1, stdout);
            }
            int main(void) {
                trailback_player *player = trailback_player_open("日本.json", &(trailback_player_options){
                    .map = "levels/yard.json", .pixel_order = TRAILBACK_PIXELS_BGRA});
                trailback_player_set_word(player, "hold_to_play", "Halten: Spiel läuft");
                trailback_player_set_view(player, &(trailback_view){
                    TRAILBACK_CAMERA_FOLLOW, 0, 2, 1.5, "ZEITLUPE É", TRAILBACK_CONTROLS_SHUTTLE});
                trailback_player_set_time(player, 5);
                draw(player);
                trailback_player_pointer(player, 200, 120, 0);
                trailback_player_wheel(player, 2);
                draw(player);
                char text[999];
                const size_t size = fread(text, 1, sizeof text, fopen("named.json", "r"));
                player = trailback_player_open_memory(text, size, &(trailback_player_options){
                    .recap_seconds = 4, .folder = "levels"});
                trailback_player_advance(player, 1);
                draw(player);
            }""")
        self.run_program("cc", f"-I{ROOT / 'viewer'}", "draw.c", f"-L{BUILD}", "-ltrailback-player")
        expected = self.run_program("./a.out", text=False).stdout
        printed = self.run_main("""
            var pixels = new byte[360 * 603 * 4];
            var file = File.Create("pixels");
            Action<ReplayPlayer> draw = shown => {
                Say(shown.Draw(pixels, 600, 360, 603 * 4), shown.Warnings().Count);
                file.Write(pixels, 0, pixels.Length);
            };
            var player = ReplayPlayer.Open("日本.json", new ReplayOptions {
                Map = "levels/yard.json", PixelOrder = PixelOrder.Bgra });
            player.SetWord("hold_to_play", "Halten: Spiel läuft");
            player.SetView(ReplayCamera.Follow, 0, 2, 1.5, "ZEITLUPE É", ReplayControls.Shuttle);
            player.Time = 5;
            draw(player);
            player.Pointer(200, 120, false);
            player.Wheel(2);
            draw(player);
            player = ReplayPlayer.OpenMemory(File.ReadAllBytes("named.json"), new ReplayOptions {
                RecapSeconds = 4, Folder = "levels" });
            player.Advance(1);
            draw(player);
            file.Close();""", PLAYER)
        self.assertEqual(printed, ["True 0"] * 3)
        self.assertTrue((self.folder / "pixels").read_bytes() == expected)
        self.assertEqual(len(numpy.unique(numpy.frombuffer(expected, "u1").reshape(3, -1), axis=0)), 3)

    def test_it_plays_translates_and_does_nothing_once_disposed_of(self):
        printed = self.run_main("""
            var player = ReplayPlayer.Open("日本.json");
            var pixels = new byte[600 * 360 * 4];
            player.Speed = 2; player.Advance(2.5);
            Say(player.Error == null, player.Duration, player.Time, player.Speed, player.Status);
            player.SetView(controls: ReplayControls.Bare);
            player.Draw(pixels, 600, 360);
            File.WriteAllBytes("pixels", pixels);
            player.Advance(99);
            Say(player.Status, player.SetWord("wins", "{1} gewinnt"), player.SetWord("winz", "a"),
                player.SetWord("wins", null), ReplayPlayer.EnglishWords()["wins"]);
            player.Dispose(); player.Dispose(); player.Advance(1);
            Say(player.Duration, player.Draw(pixels, 600, 360));""", PLAYER)
        self.assertEqual(printed, ["True 20 5 2 None", "AtEnd True False True {1} wins", "0 False"])
        pixels = numpy.fromfile(self.folder / "pixels", "u1").reshape(360, 600, 4)
        self.assertEqual(list(pixels[100, 300]), ORANGE)

    def test_it_follows_a_recording_and_plays_a_saved_tail(self):
        self.assertEqual(self.run_main("""
            var rec = new Recorder("match.json", new Options { KeepSeconds = 30 });
            for (int t = 0; t <= 6; t++) { rec.Move(1, t, 0); rec.Tick(t / 2.0); }
            rec.Pause();
            using (var live = ReplayPlayer.Open(rec.Path)) Say(live.Duration, live.Status);
            using (var tail = ReplayPlayer.OpenMemory(rec.SaveBytes())) Say(tail.Duration, tail.Status);
            rec.Close();""", PLAYER), ["3 Recording", "3 None"])

    def test_faults_are_reported_and_too_small_an_array_is_refused(self):
        self.write("lost.json", re.sub(r'"map":{.*?}', '"map":"gone.json"', MATCH))
        absent, nothing, warning, drawn = self.run_main("""
            Say(ReplayPlayer.Open("absent.json").Error);
            Say(ReplayPlayer.OpenMemory(null).Error);
            var player = ReplayPlayer.Open("lost.json");
            Say(player.Warnings().ToArray());
            var pixels = new byte[400];
            Say(player.Draw(pixels, 10, 10), player.Draw(pixels, 10, 11), player.Draw(pixels, 10, 10, 44),
                player.Draw(pixels, 10, 10, -40), player.Draw(pixels, -10, -10), player.Draw(pixels, 0, 0),
                player.Draw(pixels, int.MaxValue, int.MaxValue), player.Draw(null, 1, 1));""", PLAYER)
        self.assertIn("absent.json", absent)
        self.assertIn("no replay was given", nothing)
        self.assertIn("gone.json", warning)
        self.assertEqual(drawn, "True" + " False" * 7)

    def test_a_missing_library_is_an_error_and_no_call_throws(self):
        self.hide_libraries()
        printed = self.run_main("""
            foreach (var player in new[] { ReplayPlayer.Open("日本.json"), ReplayPlayer.OpenMemory(null) }) {
                player.Advance(1); player.Time = 1; player.Speed = 2; player.SetView();
                player.Pointer(1, 2, true); player.Wheel(1);
                Say(player.HasLibrary, player.Time + player.Speed + player.Duration, player.Status,
                    player.Draw(new byte[4], 1, 1), player.SetWord("wins", "a"), player.Warnings().Count,
                    ReplayPlayer.EnglishWords().Count, player.Error);
                player.Dispose();
            }""", PLAYER)
        self.assertEqual(printed, ['False 0 None False False 0 0 the native library "trailback-player" is '
                                   'missing, or cannot be loaded on this platform'] * 2)


@on_dotnet
class Dotnet(Mono):
    pass
