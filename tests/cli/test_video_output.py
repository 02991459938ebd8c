"""A video is written whole or not at all, with whatever encoders ffmpeg has."""

import os
import resource
import shutil

from PIL import Image, ImageSequence

from tests.support.program import TRAILBACK, ProgramTest
from tests.support.viewer import duel

NAMES = ["a.mp4", "a.webm", "a.gif"]
CLIP = ["render", "duel.json", "--to", 3, "--fps", 10, "--size", "320x180"]
FFMPEG = shutil.which("ffmpeg")


class VideoTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("duel.json", duel())

    def fake_ffmpeg(self, script):
        self.write("bin/ffmpeg", "#!/bin/sh\n" + script).chmod(0o755)
        self.env["PATH"] = f"{self.folder / 'bin'}:{os.environ['PATH']}"

    def whole(self, name):
        self.trailback(*CLIP, "-o", name)
        return (self.folder / name).read_bytes()

    def probe(self, name, entries):
        done = self.run_program("ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries", entries, name)
        return done.stdout.strip()

    def refusal(self, name, *more, most_bytes=None):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

        old = self.write(name, "old")
        done = self.trailback(*CLIP, *more, "-o", name, status=1,
                              preexec_fn=None if most_bytes is None else limit)
        self.assertEqual((old.read_bytes(), list(self.folder.glob(".trailback-*"))), (b"old", []))
        return done.stderr


class FailedWrites(VideoTest):
    def test_a_write_that_fails_anywhere_spares_the_old_file(self):
        for name in NAMES:
            size = len(self.whole(name))
            # At 0 bytes no file could hold ffmpeg's messages either.
            for most_bytes in [0, size // 2, size - 1]:
                with self.subTest(name=name, most_bytes=most_bytes):
                    self.assertIn(f"{name}: cannot write it: File too large",
                                  self.refusal(name, most_bytes=most_bytes))

    def test_a_full_disk_that_is_also_the_scratch_disk_spares_the_old_file(self):
        (self.folder / "disk").mkdir()
        mount = "mount -t tmpfs -o size=8k none disk"
        if self.run_program("sh", "-c", f"unshare -rm {mount}", status=None).returncode != 0:
            self.skipTest("cannot mount a small disk here")
        script = mount + ' && echo old >$0 && TMPDIR=disk "$@" -o $0; echo $?; cat $0; ls -A disk'
        for name in NAMES:
            done = self.run_program("unshare", "-rm", "sh", "-c", script, f"disk/{name}", TRAILBACK, *CLIP,
                                    errors="replace")
            self.assertEqual(done.stdout.split(), ["1", "old", name])
            self.assertIn("cannot write it: No space left on device", done.stderr)

    def test_a_file_that_ffmpeg_cuts_short_in_silence_is_refused(self):
        videos = {name: self.whole(name) for name in NAMES}
        self.fake_ffmpeg('for last; do :; done; cat >/dev/null\n'
                         'case $last in file:*) cp made "${last#file:}"; esac')
        for name, video in videos.items():
            # A semicolon is also how a GIF ends.
            for size in [0, 40, video.rindex(b";", 0, -1) + 1, len(video) - 1]:
                self.write("made", video[:size])
                self.assertIn("ffmpeg left it unfinished", self.refusal(name))
            self.write("made", video)
            self.assertEqual(self.whole(name), video)

    def test_a_full_device_is_a_failure(self):
        for name in NAMES:
            (self.folder / name).symlink_to("/dev/full")
            self.assertIn("No space left on device", self.trailback(*CLIP, "-o", name, status=1).stderr)

    def test_a_talkative_ffmpeg_neither_blocks_nor_fails_the_export(self):
        self.fake_ffmpeg(f'yes chatter | head -c 300000 >&2; exec {FFMPEG} "$@"')
        self.whole("a.mp4")
        self.assertEqual(float(self.probe("a.mp4", "format=duration")), 3)


class Encoding(VideoTest):
    def offer(self, *encoders):
        listing = "".join(f" V....D {name}    H.264\n" for name in encoders)
        self.fake_ffmpeg(f'case "$*" in *-encoders*) echo "Encoders:\n{listing}"; exit; esac\n'
                         'echo "$@" >arguments; cat >/dev/null; exit 1')

    def test_an_mp4_starts_with_its_index_and_a_webm_has_its_duration_and_cues(self):
        mp4, webm = self.whole("a.mp4"), self.whole("a.webm")
        self.assertLess(mp4.index(b"moov"), mp4.index(b"mdat"))
        self.assertNotIn(b"moof", mp4)
        self.assertEqual(webm.count(bytes.fromhex("1c53bb6b")), 2, "the cues, and the entry that finds them")
        for name in ["a.mp4", "a.webm"]:
            self.assertEqual(float(self.probe(name, "format=duration")), 3)

    def test_colour_tags_survive_an_ffmpeg_that_drops_them_as_options(self):
        self.fake_ffmpeg('for word; do shift; case $word in -color_primaries|-color_trc) skip=2; esac\n'
                         'if [ "${skip:-0}" -gt 0 ]; then skip=$((skip - 1)); else set -- "$@" "$word"; fi\n'
                         f'done; exec {FFMPEG} "$@"')
        for name in ["a.mp4", "a.webm"]:
            self.whole(name)
            self.assertEqual(self.probe(name, "stream=color_space,color_transfer,color_primaries"),
                             "bt709,iec61966-2-1,bt709")

    def test_libopenh264_stands_in_for_libx264(self):
        for encoders, chosen in [(["libopenh264", "libx264"], "libx264"),
                                 (["libx264rgb", "libopenh264"], "libopenh264")]:
            self.offer(*encoders)
            self.refusal("a.mp4")
            self.assertIn(f"-c:v {chosen} ", (self.folder / "arguments").read_text())
        self.assertRegex(self.refusal("a.mp4", "--size", "321x180"), r"even width and height.*\.webm")

    def test_with_no_h264_encoder_webm_is_advised(self):
        self.offer("libvpx-vp9")
        self.assertRegex(self.refusal("a.mp4"), r"neither libx264 nor libopenh264.*write a \.webm")

    def test_a_gif_has_at_most_fifty_frames_a_second_and_keeps_its_length(self):
        for fps in [60, 144]:
            self.trailback(*CLIP, "--fps", fps, "-o", "a.gif")
            with Image.open(self.folder / "a.gif") as gif:
                delays_ms = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
            self.assertEqual(delays_ms, [20] * 150)
