import { expect, test } from "vitest";
import { buildCase, casesOf, departures } from "../dist/grader/exercise/cases.js";
import { grade } from "../dist/grader/grade.js";
import { openSandbox, solvedWith } from "./support/grading.js";
import { ansplug } from "./support/solution.js";

// `npm run verify` grades every step of every case. To save time, these are the mistakes that the lessons name and the
// cases about the grader's own proofs, each on the steps that it fails, or else on the step in its name.
const chosen = casesOf(ansplug).filter(({ name }) => /^named-|-proof-/.test(name));

test.for(chosen)("$name gets its verdict", async (variation) => {
  const workspace = await buildCase(ansplug, await solvedWith(), variation, openSandbox);
  const numbers = variation.fails.length > 0 ? variation.fails : [Number(variation.name.split("-")[1])];
  const steps = ansplug.steps.filter(({ number }) => numbers.includes(number));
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
