import hashlib
import json
import random
import unittest
from unittest import mock

from lab_runner import budget, crashes, events, processes
from lab_runner.with_ansible import alterations

LIMITS = {
    "processes": 3,
    "memoryBytes": 100,
    "processCpuSeconds": 5,
    "totalCpuSeconds": 1e9,
    "idleSeconds": 1.5,
}


def alteration(kind, changes):
    by_input = {hashlib.sha256(text.encode()).hexdigest(): change for text, change in changes.items()}
    return {"type": kind, "byInput": by_input}


class EventsTest(unittest.TestCase):
    def test_only_whole_shallow_objects_are_events(self):
        deep = b'{"a":' * 200 + b"1" + b"}" * 200
        lines = [b'{"a": NaN}', b"[1]", b'{"cut', b"\xff", deep, b"[" * 100_000]
        self.assertEqual(events.parse(lines), [{"a": "NaN"}])

    def test_damaged_lines_never_spoil_the_whole_ones(self):
        draw, whole = random.Random(1), json.dumps({"event": "call", "inputs": ["é", 1.5, None]}).encode()
        for _ in range(500):
            at = draw.randrange(len(whole))
            found = events.parse([whole[:at] + draw.randbytes(draw.randrange(4)) + whole[at + 2 :], whole])
            self.assertEqual(found[-1], json.loads(whole))
            json.dumps(found, allow_nan=False)


class AlterationsTest(unittest.TestCase):
    def test_a_tag_reaches_every_value(self):
        changed = alterations.changed({"a": ["text\n", 1, True, None]}, {"tag": "x"})
        self.assertEqual(changed, {"a": ["textx\n", 2, False, None]})

    def test_a_result_changes_only_for_its_own_input_however_that_is_typed(self):
        shifted = alteration("filter", {"443": {"values": ["system", "user"], "shift": 1}})
        results = [alterations.altered(shifted, port, "system") for port in (443, 443.0, " 443", 80)]
        self.assertEqual(results, ["user", "user", "user", "system"])

    def test_each_term_of_a_lookup_has_its_own_change(self):
        tagged = alteration("lookup", {"db": {"tag": "1"}, "web": {"tag": "2"}})
        self.assertEqual(
            alterations.altered(tagged, [["DB", "web"], "x"], ["a", "b", "c"]), ["a1", "b2", "c"]
        )


class BudgetTest(unittest.TestCase):
    def exceeded(self, *samples):
        process = processes.Process(
            7, "R", cpu_seconds=4, reaped_cpu_seconds=0, threads=1, memory_bytes=1, parent=1, name="bash"
        )
        listings = [[process], *([process._replace(**sample)] for sample in samples)]
        clock = mock.patch("time.monotonic", side_effect=range(0, 1000, 100))
        with mock.patch.object(processes, "others", side_effect=listings), clock:
            run = budget.Budget(LIMITS)
            return [run.exceeded(processes.others()) for _ in samples]

    def test_each_limit_is_named(self):
        found = self.exceeded({"threads": 4}, {"memory_bytes": 101}, {"cpu_seconds": 8}, {"cpu_seconds": 10})
        self.assertEqual(found, ["processes", "memoryBytes", None, "processCpuSeconds"])

    def test_waiting_for_a_core_is_not_idling(self):
        self.assertEqual(
            self.exceeded({}, {}, {"state": "S"}, {"state": "S"}), [None, None, None, "idleSeconds"]
        )

    def test_waiting_for_a_busy_machine_is_not_idling(self):
        clock = mock.patch("time.monotonic", side_effect=[each / 2 for each in range(100)])
        with mock.patch.object(processes, "others", return_value=[]), clock:
            run = budget.Budget(LIMITS)
            for _ in range(10):
                run.excuse_waiting()
                self.assertIsNone(run.exceeded([]))
            self.assertEqual([run.exceeded([]) for _ in range(4)], [None, None, None, "idleSeconds"])


class CrashesTest(unittest.TestCase):
    def test_an_error_in_the_learners_code_is_not_reported_as_ours(self):
        with mock.patch.object(crashes, "emit") as emit, self.assertRaises(ValueError):
            crashes.reported(crashes.as_learner)(int, "x")
        emit.assert_not_called()
