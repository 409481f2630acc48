import os
import time
import unittest

from lab_runner import processes

CHILDREN, SECONDS_EACH = 20, 0.003


class ProcessorTimeTest(unittest.TestCase):
    def test_many_young_processes_count_in_full(self):
        (held, release), (ready, tell) = os.pipe(), os.pipe()
        pids = []
        for _ in range(CHILDREN):
            if (pid := os.fork()) == 0:
                os.close(release)
                while time.process_time() < SECONDS_EACH:
                    pass
                os.write(tell, b".")
                os.read(held, 1)
                os._exit(0)
            pids.append(pid)
            os.read(ready, 1)
        used = [each.cpu_seconds for each in processes.others() if each.pid in pids]
        for descriptor in (held, release, ready, tell):
            os.close(descriptor)
        for pid in pids:
            os.waitpid(pid, 0)
        self.assertEqual(len(used), CHILDREN)
        self.assertGreaterEqual(min(used), SECONDS_EACH)
