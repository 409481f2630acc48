import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from lab_runner.on_machine import daemons, fingerprint
from lab_runner.on_machine.daemons import Daemon
from lab_runner.on_machine.units import Service


class FilesTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = folder.name
        for name in ("etc", "tmp", "var/lib", "home/ann", "srv"):
            Path(self.root, name).mkdir(parents=True)
        for name in ("gone", "same", "secret"):
            os.utime(self.write(f"etc/{name}"), (1, 1))
        self.before = fingerprint.walk(self.root)

    def write(self, path):
        file = Path(self.root, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("text")
        return file

    def changes(self):
        return dict(fingerprint.file_changes(self.before, fingerprint.walk(self.root)))

    def test_what_any_run_leaves_is_no_change(self):
        for path in (
            "var/log/nginx/access",
            "var/lib/apt/lists/Packages",
            "var/cache/apt/pkgcache.bin",
            "run/sudo/ts/ansible",
            "tmp/ansible_apt_payload_x/a.zip",
            "home/ann/.ansible/tmp/a",
            "home/ann/.sudo_as_admin_successful",
            "srv/app.log",
            "srv/__pycache__/app.pyc",
        ):
            self.write(path)
        self.write("etc/passing").unlink()
        self.assertEqual(self.changes(), {})

    def test_each_change_is_told_apart(self):
        self.write("etc/same")
        self.write("tmp/new")
        Path(self.root, "etc/gone").unlink()
        Path(self.root, "etc/secret").chmod(0o400)
        expected = {
            "/etc/gone": "removed",
            "/etc/same": "written",
            "/etc/secret": "mode",
            "/tmp/new": "added",
        }
        self.assertEqual(self.changes(), expected)


class ServicesTest(unittest.TestCase):
    def test_processes_show_a_restart_and_a_reload_but_not_a_moving_load(self):
        def after(pid, *workers):
            before = {5: Daemon("nginx", frozenset([6, 7]))}
            return list(fingerprint.daemon_changes(before, {pid: Daemon("nginx", frozenset(workers))}))

        self.assertEqual(after(8, 9), [("nginx", "restarted")])
        self.assertEqual(after(5, 8, 9), [("nginx", "reloaded")])
        self.assertEqual(after(5, 7, 8), [])

    def test_each_change_of_a_service_is_told_apart(self):
        running = Service("first", "active", 1, 2)
        before = {**dict.fromkeys("abcd", running), "slow": Service("first", "activating", 1, 1)}
        after = {
            "a": running,
            "b": running._replace(last_change=3),
            "c": Service("second", "active", 3, 4),
            "e": running,
            "slow": running,
        }
        found = dict(fingerprint.service_changes(before, after))
        self.assertEqual(found, {"b": "reloaded", "c": "restarted", "d": "stopped", "e": "started"})

    def test_cron_is_held_until_it_is_released(self):
        cron = daemons.Cron()
        with subprocess.Popen(["sleep", "60"]) as child:
            with mock.patch.object(daemons, "find", return_value={child.pid: Daemon("cron", frozenset())}):
                cron.hold()
            self.assertTrue(os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1]))
            child.terminate()
            cron.release()
            self.assertEqual(child.wait(), -signal.SIGTERM)
