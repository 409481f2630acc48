import { expect, test } from "vitest";
import { tryBreaks } from "#grader/exercise/breaks/try-breaks.js";
import { solveSteps } from "#grader/exercise/solve.js";
import { Trials } from "#grader/exercise/trials.js";
import { loadExercise } from "#grader/index.js";
import { sandboxesFor } from "#lab/index.js";
import { exerciseWith } from "#support/exercises.js";

const SERVE =
  "setsid python3 -m http.server -d /tmp 80 >/dev/null 2>&1 & until (: >/dev/tcp/localhost/80); do sleep 0.1; done";
const SITE = `- hosts: all
  gather_facts: false
  tasks:
    - name: Write
      copy: { content: "{{ greeting }}", dest: "/tmp/{{ item }}", mode: 0640 }
      loop: [page]
      notify: Reload
    - name: Ask
      uri: { url: "http://localhost/page", return_content: true }
      register: page
      failed_when: greeting not in page.content
  handlers:
    - name: Reload
      command: cp /tmp/page /tmp/served
`;

test("each shortcut is a playbook that works, so verify lists it where one easy run is all that is checked", async () => {
  const facts = [{ machines: ["web1"], file: "/tmp/served", lines: ["hello"], mode: "0640" }];
  const checks = [
    { kind: "playbook", playbook: "site.yml", runs: [{ inventory: "hosts", drift: { web1: SERVE }, facts }] },
  ];
  const files = { "scaffold/hosts": "web1 greeting=hello\n", "solution/1/site.yml": SITE };
  const exercise = loadExercise(
    exerciseWith({ machines: { web1: {} }, steps: [{ work: ["site.yml"], checks }] }, files),
  );
  const openSandbox = await sandboxesFor(exercise);
  const stages = await solveSteps(exercise, 1, openSandbox);
  const { tried, unnoticed } = await tryBreaks(new Trials(exercise, { openSandbox, sandboxes: 2 }), stages, 12);
  expect(unnoticed.map(({ line = "", change }) => `${line} ${change}`)).toEqual([
    "4 `Write` runs only on the first host",
    "4 `Write` leaves alone what exists already",
    "8 `Ask` is skipped",
    "8 `Ask` runs only on the first host",
    "8 `Ask` never asks the server, and takes the file that was sent for its answer",
    "13 `Reload` does nothing, and a task does its work",
    "13 `Reload` does nothing, and a task does its work in every run, reporting no change",
    " `greeting` is typed in",
    " `greeting` is one host's, for every host",
  ]);
  expect(tried).toBe(12);
});
