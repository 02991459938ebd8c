"""The replay outlives the game, and the game outlives the disk, with and without threads."""

import os
import random
import resource
import signal
import time

from tests.support.recording import (GAME_WITHOUT_THREADS, LOCALES, OK, WRITE, RecorderTest, of_type, samples,
                                     script, strict_json, whole_records)


class WithThreads(RecorderTest):
    def wait_for_sample(self, t):
        deadline = time.monotonic() + 30
        while not any(record["t"] == t for record in whole_records(self.file)):
            self.assertLess(time.monotonic(), deadline, "the ticks never reached the file by themselves")
            time.sleep(0.005)

    def assert_repairs_to(self, expected):
        self.trailback("convert", self.file, "-o", "repaired.json")
        self.assertTrue(samples(strict_json(self.folder / "repaired.json")["log"]) == expected)

    def test_a_game_that_dies_has_written_its_ticks_without_being_asked(self):
        for death, status in [(None, -signal.SIGKILL), ("abort", -signal.SIGABRT), ("exit", 0)]:
            with self.subTest(death):
                game = self.start_game()
                resource.prlimit(game.pid, resource.RLIMIT_CORE, (0, 0))
                self.tell(game, ("open", self.file.name), ("march", 2.05, 60, 0))
                self.wait_for_sample(2)
                if death:
                    game.communicate(script([death]))
                else:
                    game.kill()
                self.assertEqual(game.wait(), status)
                self.assert_repairs_to([(k / 10, [[1, 7 * k / 10, -3 * k / 10, 0]]) for k in range(21)])

    def test_a_game_killed_in_the_middle_of_writing_leaves_a_true_beginning(self):
        dice = random.Random(3)
        for _ in range(6):
            game = self.start_game()
            self.tell(game, ("open", self.file.name, {"queue_bytes": 1001}))
            game.stdin.write(script([("march", 1e6, 60, 0)]))
            game.stdin.flush()
            size = dice.randrange(1000, 100000)
            while self.file.stat().st_size < size and game.poll() is None:
                time.sleep(0.0005)
            game.kill()
            game.wait()
            count = len(of_type(whole_records(self.file), "sample"))
            self.trailback("convert", self.file, "-o", "repaired.json")
            found = samples(strict_json(self.folder / "repaired.json")["log"])
            # A last record that lacks only its comma or line end is whole too.
            self.assertIn(len(found), (count, count + 1))
            self.assertTrue(found == [(k / 10, [[1, 7 * k / 10, -3 * k / 10, 0]]) for k in range(len(found))])

    def test_a_game_that_dies_at_once_still_leaves_a_replay(self):
        game = self.start_game()
        self.tell(game, ("open", self.file.name, {"title": "Brief"}))
        game.kill()
        self.assertEqual(self.trailback_json("info", self.file, "--json")["title"], "Brief")

    def test_a_full_disk_is_reported(self):
        printed = self.play(("open", "/dev/full"), ("march", 5, 60, 0), "message", ("close", None))
        self.assertEqual(printed, ['cannot write "/dev/full": No space left on device', str(WRITE)])

    def test_a_file_size_limit_raises_no_signal_and_keeps_what_fitted(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

        printed = self.play(("open", self.file.name), ("march", 60, 60, 0), ("close", None),
                            preexec_fn=limit_file_size)
        self.assertEqual((printed, self.file.stat().st_size), ([str(WRITE)], 5000))
        self.assertGreater(self.trailback_json("info", self.file, "--json")["samples"], 80)

    def test_a_closed_pipe_raises_no_signal(self):
        os.mkfifo(self.file)
        reader = os.open(self.file, os.O_RDONLY | os.O_NONBLOCK)
        game = self.start_game()
        self.assertEqual(self.tell(game, ("open", self.file.name), ("tick", 0), "pause", "resume"), OK)
        os.close(reader)
        printed, _ = game.communicate(script([("march", 5, 60, 0), ("close", None)]))
        self.assertEqual((printed, game.returncode), (f"{WRITE}\n", 0))

    def test_the_locale_does_not_change_a_byte(self):
        calls = [("open", self.file.name, {"id": "", "started": "", "interval": 1 / 3}), ("march", 2, 60, 0),
                 ("state_number", 1, "third", 1e-7 / 3), ("state_number", 1, "big", 1.5e300), ("close", None)]
        self.play(*calls)
        plain = self.file.read_bytes()
        self.assertEqual([state["value"] for state in of_type(strict_json(self.file)["log"], "state")],
                         [1e-7 / 3, 1.5e300])
        self.env.update(LOCPATH=str(LOCALES), LC_ALL="de_DE")
        self.assertEqual(self.play(*calls, "half"), [str(OK), "0,5"])
        self.assertEqual(self.file.read_bytes(), plain)


class WithoutThreads(WithThreads):
    game = GAME_WITHOUT_THREADS
