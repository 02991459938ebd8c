"""`trailback render`: stills, streams and video."""

import io
import json
import os
import pty
import signal
import subprocess
import time

import numpy
from PIL import Image

from tests.support.program import DATA, TRAILBACK, ProgramTest, needs_data, posix_only, replay_text
from tests.support.viewer import duel

RED = [255, 0, 0]
# The yard is 100 by 60, so these give five pixels to the unit.
BARE = ("--bare", "--size", "500x300", "--camera", "overview")


def frames_of(stream):
    file, frames = io.BytesIO(stream), []
    while file.readline() == b"P6\n":
        width, height = map(int, file.readline().split())
        file.readline()
        frames.append(numpy.frombuffer(file.read(width * height * 3), numpy.uint8).reshape(height, width, 3))
    assert file.tell() == len(stream)
    return frames


class RenderTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("duel.json", duel())

    def still(self, *arguments):
        self.trailback("render", *arguments, "-o", "still.png")
        with Image.open(self.folder / "still.png") as picture:
            return numpy.asarray(picture)

    def test_a_still_of_a_long_match_shows_the_close_calls_that_its_video_does(self):
        def watched(spectator):
            return replay_text([
                {"t": 0, "type": "camera", "id": "eye", "pos": [0, 0], "heading": 0, "fov": 90, "range": 20,
                 "spectator": spectator},
                {"t": 0, "type": "cut", "camera": "eye"},
                {"t": 0, "type": "sample", "at": [[1, 10, -30]]},
                {"t": 7200, "type": "sample", "at": [[1, 10, 30]]}])
        self.write("long.json", watched(False))
        self.write("unwatched.json", watched(True))
        view = ("--at", "3600", "--bare", "--size", "400x300")
        still = self.still("long.json", *view)
        stream = subprocess.run([TRAILBACK, "render", "long.json", *view, "-o", "-"], cwd=self.folder,
                                capture_output=True, check=True).stdout
        self.assertTrue(numpy.array_equal(still, frames_of(stream)[0]))
        self.assertFalse(numpy.array_equal(still, self.still("unwatched.json", *view)))

    def stream(self, *arguments):
        return frames_of(self.trailback("render", *arguments, "-o", "-", text=False).stdout)

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())


class Stills(RenderTest):
    def test_a_bare_still_puts_the_entity_where_the_axes_say(self):
        self.assertEqual(list(self.still("duel.json", "--at", 20, *BARE)[250, 100]), RED)
        self.assertEqual(
            list(self.still("duel.json", "--at", "0:20", *BARE, "--axes", "unreal")[50, 100]), RED
        )

    def test_any_size_up_to_the_limit(self):
        for width, height in ((1, 1), (16384, 3), (3, 16384), (333, 777)):
            self.assertEqual(self.still("duel.json", "--size", f"{width}x{height}").shape, (height, width, 3))
        self.assertIn(
            "16384", self.trailback("render", "duel.json", "--size=16385x1", "-o", "a.png", status=2).stderr
        )

    def test_a_stream_is_the_stills_of_its_times(self):
        frames = self.stream(
            "duel.json", "--from", 8, "--to", 12, "--speed", 4, "--fps", 4, "--size", "400x240"
        )
        self.assertEqual(len(frames), 4)
        for second, frame in enumerate(frames, 8):
            still = self.still("duel.json", "--at", second, "--speed", 4, "--size", "400x240")
            self.assertTrue(numpy.array_equal(frame, still), second)
        self.assertEqual(len(self.stream("duel.json", "--at", 9)), 1)

    def test_a_recap_has_its_stated_length_for_a_minute_and_for_two_hours(self):
        for duration in (60, 7200):
            records = [{"t": t, "type": "sample", "at": [[1, t % 7, t % 5]]} for t in range(duration + 1)]
            self.write("long.json", replay_text(records + [{"t": duration, "type": "end", "result": "Won"}]))
            frames = self.stream("long.json", "--recap", 30, "--fps", 2, "--size", "320x200")
            self.assertEqual(len(frames), 60)
            self.assertTrue(
                numpy.array_equal(frames[-1], self.still("long.json", "--recap", 30, "--size", "320x200"))
            )

    def test_standard_input_and_a_file_cut_off_mid_record_render(self):
        text = duel()
        self.trailback("render", "-", *BARE, "-o", "cut.png", input=text[: text.index('{"t": 21,') + 15])
        with Image.open(self.folder / "cut.png") as picture:
            self.assertEqual(list(picture.getpixel((100, 250))), RED)

    def test_ghosts_of_several_files_share_the_picture(self):
        self.write("other.json", duel(y=30))
        picture = self.still("duel.json", "other.json", "--at", 20, "--color-by", "match", *BARE)
        self.assertEqual([list(picture[y, 100]) for y in (250, 150)], [[255, 159, 67], [86, 180, 233]])

    def test_the_inset_hides_none_of_the_whole_map(self):
        self.write("duel.json", duel(y=58))
        for t in (85, 92, 99):
            picture = self.still("duel.json", "--at", t, "--camera", "overview", "--size", "600x500")
            self.assertGreater((picture == RED).all(axis=2).sum(), 60, t)

    def test_positions_that_miss_the_map_are_pointed_out(self):
        self.assertEqual(self.trailback("render", "duel.json", "-o", "a.png").stderr, "")
        self.write("duel.json", duel(y=-500))
        self.assertIn(
            "50% of its positions lie outside the map",
            self.trailback("render", "duel.json", "-o", "a.png").stderr,
        )

    def test_wrong_usage_is_2_and_a_failure_is_1(self):
        for arguments in (
            ["-o", "a.jpg"],
            [],
            ["-o", "a.png", "--speed", 999],
            ["-o", "a.png", "--paused"],
            ["-o", "a.png", "--from", 9, "--to", 3],
        ):
            self.assertIn(
                "trailback render --help", self.trailback("render", "duel.json", *arguments, status=2).stderr
            )
        for arguments, cause in (
            (["-o", "no/a.png"], "no/a.png: cannot write"),
            (["--floor", "x", "-o", "a.png"], "no floor"),
        ):
            self.assertIn(cause, self.trailback("render", "duel.json", *arguments, status=1).stderr)
        self.assertEqual(self.names(), ["duel.json"])

    def test_every_command_has_help_and_there_is_a_version(self):
        for command in ("info", "query", "check", "convert", "render", "heatmap", "report"):
            self.assertIn(f"Usage: trailback {command} ", self.trailback(command, "--help").stdout)
            self.assertIn(f"  {command} ", self.trailback("--help").stdout)
        self.assertRegex(self.trailback("--version").stdout, r"^trailback \d+\.\d+\.\d+\n$")

    @needs_data
    def test_real_logs_draw_both_teams(self):
        football = (DATA / "football/goal.csv", "--rate", 20, "--scale", "1.05,0.68", "--map", "football")
        for arguments in (football, (DATA / "arena/positions.csv",)):
            picture = self.still(*arguments, "--at", 9)
            for team_color in ([255, 159, 67], [86, 180, 233]):
                self.assertGreater((picture == team_color).all(axis=2).sum(), 150)


@posix_only
class Video(RenderTest):
    def fake_ffmpeg(self, script):
        self.write("bin/ffmpeg", "#!/bin/sh\n" + script).chmod(0o755)
        self.env["PATH"] = f"{self.folder / 'bin'}:{self.env['PATH']}"

    def test_ffprobe_confirms_length_size_and_rate(self):
        for name, size in (
            ("a.mp4", (320, 180)),
            ("-odd;$(x).mp4", (321, 181)),
            ("a.webm", (320, 180)),
            ("a.gif", (320, 180)),
        ):
            done = self.trailback(
                "render",
                "duel.json",
                "--from",
                10,
                "--to",
                26,
                "--speed",
                8,
                "--fps",
                10,
                "--size",
                "%dx%d" % size,
                "-o",
                name,
            )
            self.assertEqual(done.stderr, "")
            probe = json.loads(
                self.run_program(
                    "ffprobe",
                    "-v",
                    "error",
                    "-of",
                    "json",
                    "-count_frames",
                    "-show_streams",
                    "-show_format",
                    self.folder / name,
                ).stdout
            )
            video = probe["streams"][0]
            self.assertEqual(
                (video["width"], video["height"], video["r_frame_rate"], video["nb_read_frames"]),
                (*size, "10/1", "20"),
                name,
            )
            self.assertAlmostEqual(float(probe["format"]["duration"]), 2, delta=0.05)

    def test_a_missing_or_failing_ffmpeg_is_named_and_the_old_file_is_spared(self):
        old = self.write("a.mp4", "old")
        done = self.trailback(
            "render", "duel.json", "-o", "a.mp4", status=1, env={**self.env, "PATH": "/nonexistent"}
        )
        self.assertIn("needs ffmpeg", done.stderr)
        self.fake_ffmpeg("echo 'No such encoder' >&2; exit 3")
        self.assertIn(
            "ffmpeg failed: No such encoder",
            self.trailback("render", "duel.json", "-o", "a.mp4", status=1).stderr,
        )
        self.assertEqual((old.read_text(), self.names()), ("old", ["a.mp4", "bin", "duel.json"]))

    def test_no_text_from_the_file_reaches_ffmpeg(self):
        self.write("duel.json", duel("-metadata TITLE"))
        self.fake_ffmpeg('echo "$@" >arguments; cat >/dev/null; exit 1')
        self.trailback("render", "duel.json", "--to", 0.1, "-o", "TITLE.mp4", status=1)
        self.assertNotIn("TITLE", (self.folder / "arguments").read_text())

    def test_a_terminal_gets_a_progress_bar_and_an_interrupt_leaves_no_file(self):
        old = self.write("a.webm", "old")
        terminal, its_other_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        with subprocess.Popen(
            [TRAILBACK, "render", "duel.json", "--speed", "0.05", "--size", "320x180", "-o", "a.webm"],
            cwd=self.folder,
            env=self.env,
            stderr=its_other_end,
        ) as process:
            os.close(its_other_end)
            shown, deadline = b"", time.monotonic() + 60
            while b"left" not in shown and time.monotonic() < deadline:
                shown += os.read(terminal, 1000)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(30), 1)
        self.assertRegex(shown.decode(), r"Rendering \[[#.]+\] +\d+% +[\d:]+ left")
        self.assertEqual((old.read_text(), self.names()), ("old", ["a.webm", "duel.json"]))
