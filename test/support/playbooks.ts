import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { fileEntry } from "#common/workspace/workspace.js";
import { failureOf, grade, loadExercise } from "#grader/index.js";
import { sandboxesFor } from "#lab/index.js";
import { copyOf, ROOT } from "./folders.js";

export const FIXTURE = join(ROOT, "test/fixtures/site");

export async function gradeFiles(exercise, files, options = {}) {
  const workspace = new Map([...exercise.scaffold, ...files]);
  const openSandbox = await sandboxesFor(exercise);
  return (await grade({ exercise, workspace, openSandbox, sandboxes: 1, ...options })).steps[0];
}

export const play = (tasks, keywords = "become: true") =>
  `- hosts: web1\n  gather_facts: false\n  ${keywords}\n  tasks:\n${tasks.map((task) => `    - ${task}\n`).join("")}`;

/** The failure of these checks, by default on one machine. A play's first task is on line 5. */
export async function failure(
  checks,
  files,
  { solution = "", machines = { web1: { offers: ["nginx"] } }, ...options } = {},
) {
  const folder = copyOf(FIXTURE);
  const steps = [{ title: "t", work: ["site.yml"], checks }];
  writeFileSync(join(folder, "exercise.yaml"), stringify({ format: 1, name: "site", title: "t", machines, steps }));
  writeFileSync(join(folder, "solution/1/site.yml"), solution);
  const entries = Object.entries(files).map(([path, text]) => [path, fileEntry(text)]);
  return failureOf(await gradeFiles(loadExercise(folder), entries, options));
}

export const playbook = (...runs) => ({ kind: "playbook", playbook: "site.yml", runs });
export const onWeb1 = (...facts) => facts.map((fact) => ({ machines: ["web1"], ...fact }));
