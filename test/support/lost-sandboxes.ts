import { Writable } from "node:stream";
import { fileEntry, overlay } from "#common/workspace/workspace.js";
import { failureOf, grade, loadExercise } from "#grader/index.js";
import { exerciseWith } from "./exercises.js";

const FILL =
  "for folder in /tmp /var/tmp /srv /home /var/log; do head -c 250M /dev/zero | split -b 100M - $folder/x; done";

/** Ends the whole sandbox, as `memory.oom.group` does under cgroup v2, by making process 1 the kernel's choice. */
export const EXHAUST_ALL = `echo 1000 > /proc/1/oom_score_adj; ${FILL}`;
/** Three processes, each within its own limit. The kernel kills one. */
export const EXHAUST_ONE = `for n in 1 2 3; do python3 -c 'import time; x = b"x" * (400 << 20); time.sleep(15)' & done; wait -n`;

/** Grades the script as step 2 and then, with one sandbox at a time, a step 1 that passes. */
export async function gradeScript(script, openSandbox) {
  const stepOf = (run) => ({ title: "t", work: ["work.sh"], checks: [{ kind: "script", title: "t", run }] });
  const steps = [stepOf("true"), stepOf("bash work.sh")];
  const cached = [];
  const report = await grade({
    exercise: loadExercise(exerciseWith({ steps })),
    workspace: overlay(new Map([["work.sh", fileEntry(script)]])),
    openSandbox,
    sandboxes: 1,
    cache: { get() {}, set: (step) => cached.push(step) },
  });
  return { failures: report.steps.map((step) => failureOf(step)?.message), cached };
}

export const FAILED_FOR_MEMORY = /used up the sandbox's memory/;

/** Calls `end` each time that a sandbox has been told to run the script. */
export const endedBy = (end, openSandbox) => async () => {
  const sandbox = await openSandbox();
  const write = (chunk, _encoding, done) => {
    sandbox.stdin.write(chunk, () => done());
    if (String(chunk).includes("bash work.sh")) end();
  };
  return { ...sandbox, stdin: new Writable({ write }) };
};
