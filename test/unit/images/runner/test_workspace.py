import os
import stat
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from lab_runner import files, reads
from lab_runner.baseline import Baseline, collect


class WorkspaceTest(unittest.TestCase):
    def setUp(self):
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # The runner is root, and this need not be.
        self.enterContext(mock.patch("os.lchown"))
        self.root = self.top / "work"
        for name in ("a", "b", "sub/c"):
            files.put(f"{self.root}/{name}", stat.S_IFREG | 0o640, name.encode())
        files.put(f"{self.root}/link", stat.S_IFLNK, b"sub/c")
        self.log = self.top / "sizes"
        self.log.touch()
        self.baseline = Baseline([str(self.top)])
        self.baseline.remember()

    def shell(self, command):
        subprocess.run(["sh", "-ec", command], cwd=self.root, check=True, capture_output=True)

    def listing(self):
        return sorted(map(str, collect(str(self.root))))

    def test_restore_undoes_every_kind_of_change(self):
        before = self.listing()
        for command, changed in [
            ("echo x > a", ["a"]),
            ("touch -r b ../time; printf x > b; touch -r ../time b", ["b"]),
            ("chmod 600 b; touch new; mkfifo pipe", ["b"]),
            ("rm -r sub; ln -s /tmp sub", ["sub", "sub/c"]),
            ("rm link; mkdir -p link/deep", ["link"]),
            ("ln a ../other-name", ["a"]),
            ("cat a b", []),
        ]:
            with self.subTest(command):
                # Change times move in ticks.
                self.shell(f"sleep 0.02; {command}")
                put_back = sorted(os.path.relpath(path, self.root) for path in self.baseline.restore())
                self.assertEqual((put_back, self.listing()), (changed, before))

    def test_describe_refuses_what_could_block_or_flood(self):
        self.shell(
            f"mkfifo pipe; truncate -s {files.MAX_READ_BYTES + 1} big; ln -s loop loop; printf '\\377' > odd"
        )
        kinds = [
            files.describe(f"{self.root}/{name}")["type"] for name in ("pipe", "big", "loop", "sub", "link")
        ]
        self.assertEqual(kinds, ["unreadable", "unreadable", "missing", "directory", "file"])
        self.assertEqual(files.describe(f"{self.root}/odd")["text"], "\ufffd")

    def seen_after(self, act):
        # Other processes on this machine run programs too, so only a folder of our own stands for them.
        programs = self.top / "bin"
        programs.mkdir(exist_ok=True)
        for name in ("true", "cat", "ls"):
            (programs / name).touch()
        with mock.patch.object(reads, "PROGRAM_FOLDERS", (str(programs),)):
            watch = reads.Reads(str(self.root), self.baseline.saved, str(self.log))
            self.addCleanup(os.close, watch.events)
            watch.start()
            act()
            seen = watch.seen()
        return seen if seen is None else sorted(os.path.relpath(path, self.root) for path in seen)

    def test_reads_are_the_files_that_were_opened(self):
        self.assertEqual(
            self.seen_after(lambda: self.shell("cat link ../bin/cat; wc -c a; test -s b")), ["a", "sub/c"]
        )

    def test_reads_are_unknown_after_a_program_that_shows_sizes_or_without_the_log(self):
        self.assertIsNone(self.seen_after(lambda: self.shell("cat ../bin/ls")))
        self.assertIsNone(self.seen_after(self.log.unlink))

    def test_python_notes_each_way_of_asking_for_a_size(self):
        for use, seen in [
            ("os.path.isfile('b'); os.stat('b').st_mode", []),
            ("os.path.getsize('b')", ["b"]),
            ("os.stat('b')[6]", ["b"]),
            ("[*os.lstat('b')]", ["b"]),
            ("str(os.stat('b'))", ["b"]),
            ("[each.stat().st_size for each in os.scandir('sub')]", ["sub/c"]),
        ]:
            with self.subTest(use):
                self.log.write_text("")
                code = (
                    f"import os; from lab_runner import sizes; sizes.install('.', {str(self.log)!r}); {use}"
                )
                command = [sys.executable, "-Bc", code]
                self.assertEqual(
                    self.seen_after(lambda c=command: subprocess.check_call(c, cwd=self.root)), seen
                )
