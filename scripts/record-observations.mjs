// Records what real sandboxes answer for some of each exercise's cases, for verdicts.test.ts to play back.
import "./prepare.mjs";
import { mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { PassThrough, Writable } from "node:stream";
import { gzipSync } from "node:zlib";
import pLimit from "p-limit";

const { buildCase, casesOf } = await import("../dist/grader/exercise/cases.js");
const { solveSteps } = await import("../dist/grader/exercise/solve.js");
const { grade } = await import("../dist/grader/index.js");
const { findExercise, sandboxesFor } = await import("../dist/lab/index.js");
const { bundledExercises } = await import("../dist/lab/exercises/find.js");

const FOLDER = "test/fixtures/observations";
const OBSERVING = ["read", "shell", "run_ansible", "probe_ansible"];

async function recording(openSandbox, exchanges) {
  const sandbox = await openSandbox();
  const requests = [];
  const stdout = sandbox.stdout.pipe(new PassThrough());
  createInterface({ input: sandbox.stdout }).on("line", (line) => {
    if ("load" in JSON.parse(line)) throw new Error("The machine is too busy to record. Try again when it is idle.");
    const request = requests.shift();
    if (OBSERVING.includes(request.op)) exchanges.push({ request, reply: JSON.parse(line) });
  });
  const write = (chunk, _encoding, done) => {
    const request = String(chunk).trim() && JSON.parse(chunk);
    if (request && request.op !== "set_up") requests.push(request);
    sandbox.stdin.write(chunk, done);
  };
  return { ...sandbox, stdout, stdin: new Writable({ write }) };
}

/** The first mistake of each step, and all that the lessons name or that are about the grader's own proofs. */
function chosenCases(exercise) {
  const wrong = casesOf(exercise).filter(({ fails }) => fails.length > 0);
  const firsts = exercise.steps.map(({ number }) => wrong.find(({ fails }) => fails[0] === number));
  return wrong.filter((each) => firsts.includes(each) || /^named-|-proof-/.test(each.name));
}

mkdirSync(FOLDER, { recursive: true });
const names = process.argv.slice(2);
for (const exercise of (names.length > 0 ? names : bundledExercises()).map(findExercise)) {
  if (exercise.machines.length > 0) {
    console.log(`${exercise.name}: not recorded, since what its machines answer depends on timing`);
    continue;
  }
  const openSandbox = await sandboxesFor(exercise);
  const solved = (await solveSteps(exercise, exercise.steps.length, openSandbox)).at(-1);
  const contents = new Map();
  const numberOf = (data) => {
    const text = data.toString("base64");
    return contents.set(text, contents.get(text) ?? contents.size).get(text);
  };
  const cases = await pLimit(3).map(chosenCases(exercise), async (variation) => {
    const workspace = await buildCase(exercise, solved, variation, openSandbox);
    const steps = exercise.steps.filter(({ number }) => variation.fails.includes(number));
    const exchanges = [];
    await grade({ exercise, workspace, steps, sandboxes: 1, openSandbox: () => recording(openSandbox, exchanges) });
    const files = [...workspace].map(([path, { type, mode, data }]) => [path, type, mode, numberOf(data)]);
    return { name: variation.name, files, exchanges };
  });
  const json = JSON.stringify({ contents: [...contents.keys()], cases });
  writeFileSync(`${FOLDER}/${exercise.name}.json.gz`, gzipSync(json, { level: 9 }));
  console.log(`${exercise.name}: ${cases.length} cases`);
}
