import os
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from lab_runner.fork_server import starts_alike

SERVER = """
import os
from lab_runner import fork_server

class Program:
    reapplied = frozenset(["LATE"])
    def load(self):
        self.read = [os.environ.get("EARLY"), os.environ.get("LATE")]
    def is_outdated(self):
        return os.path.exists("outdated")
    def adapt(self, job):
        return job.task != "unsuitable"
    def run(self, task):
        exec(task, globals())

fork_server.serve(Program())
"""
CLIENT = "import sys; from lab_runner import handover; handover.hand_over(*sys.argv[1:]); print('refused')"


class ForkServerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.address = str(self.folder / "socket")
        self.environment = {"PYTHONPATH": os.environ["PYTHONPATH"], "LANG": "C.UTF-8"}
        with socket.create_server(self.address, family=socket.AF_UNIX) as listener:
            command = [sys.executable, "-Bc", SERVER]
            self.server = subprocess.Popen(command, stdin=listener, cwd=self.folder, env=self.environment)
        self.addCleanup(self.server.wait)
        self.addCleanup(self.server.kill)

    def client(self, task, environment=None, **options):
        return subprocess.Popen(
            [sys.executable, "-Bc", CLIENT, self.address, task],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=self.environment | (environment or {}),
            **options,
        )

    def outcome(self, task, environment=None, **options):
        client = self.client(task, environment, **options)
        return client.communicate("typed")[0].strip(), client.returncode

    def test_the_fork_has_the_clients_streams_folder_environment_and_umask(self):
        extra, feed = os.pipe()
        os.write(feed, b"extra")
        task = f"print(input(), os.read({extra}, 9), os.getcwd(), os.environ['LATE'], os.umask(0)); raise SystemExit(7)"
        outcome = self.outcome(task, {"LATE": "late"}, cwd="/usr", umask=0o7, pass_fds=[extra])
        self.assertEqual(outcome, ("typed b'extra' /usr late 7", 7))

    def test_nothing_of_one_job_reaches_the_next(self):
        self.outcome("left = 1; os.environ['LEFT'] = '1'")
        self.assertEqual(self.outcome("print('left' in globals(), 'LEFT' in os.environ)"), ("False False", 0))

    def test_a_file_that_was_never_closed_is_written(self):
        self.outcome("file = open('kept', 'w'); file.write('text')", cwd=self.folder)
        self.assertEqual((self.folder / "kept").read_text(), "text")

    def test_the_client_and_the_fork_end_by_the_same_signal(self):
        self.assertEqual(self.outcome("os.kill(os.getpid(), 15)"), ("", -15))
        client = self.client("print('running', flush=True); __import__('time').sleep(600)")
        self.assertEqual(client.stdout.readline(), "running\n")
        client.kill()
        # The output ends only when the fork, which holds it too, has gone.
        self.assertEqual(client.communicate()[0], "")

    def test_the_client_goes_on_by_itself_where_a_fork_would_differ(self):
        for task, environment in [
            ("unsuitable", {}),
            ("pass", {"EARLY": "1"}),
            ("pass", {"PYTHONUTF8": "1"}),
        ]:
            self.assertEqual(self.outcome(task, environment), ("refused", 0))
        (self.folder / "outdated").touch()
        self.assertEqual(self.outcome("pass"), ("refused", 0))
        self.assertEqual(self.server.wait(), 0)

    def test_only_the_one_locale_is_alike(self):
        ours = {"LANG": "C.UTF-8"}
        alike = [
            starts_alike(ours, theirs, set()) for theirs in ({"LC_ALL": "C.UTF-8"}, {"LANG": "C"}, {"A": "1"})
        ]
        self.assertEqual(alike, [True, False, True])
