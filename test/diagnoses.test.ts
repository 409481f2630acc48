import { expect, test } from "vitest";
import { buildCase, casesOf, departures } from "../dist/grader/exercise/cases.js";
import { grade } from "../dist/grader/grade.js";
import { openSandbox, solvedWith } from "./support/grading.js";
import { ansplug } from "./support/solution.js";

// `npm run verify` grades every step of every case. Here only the failing steps are, to save time.
const named = casesOf(ansplug).filter(({ name }) => name.startsWith("named-"));

test.for(named)("$name is diagnosed", async (variation) => {
  const workspace = await buildCase(ansplug, await solvedWith(), variation, openSandbox);
  const steps = ansplug.steps.filter(({ number }) => variation.fails.includes(number));
  expect(steps).not.toEqual([]);
  expect(
    departures(variation, await grade({ exercise: ansplug, workspace, steps, openSandbox, sandboxes: 1 })),
  ).toEqual([]);
});

test("the fast path gives the same report as plain Ansible", async () => {
  const workspace = await solvedWith({
    "slug.yml":
      "- hosts: web1\n  gather_facts: false\n  tasks:\n    - copy: {dest: /root/ansplug/out/slug.txt, content: web-server-01}\n",
  });
  const options = { exercise: ansplug, workspace, openSandbox, sandboxes: 2 };
  const fast = await grade(options);
  expect(fast.passed).toBe(7);
  expect(await grade({ ...options, plain: true })).toEqual(fast);
});
