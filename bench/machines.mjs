import { createInterface } from "node:readline";
import { PassThrough, Writable } from "node:stream";
import { argv, sleep } from "zx";
import { SILENT } from "../dist/common/progress.js";
import { grade } from "../dist/grader/index.js";
import { replaceWorkspace } from "../dist/lab/engines/live-workspace.js";
import { findExercise } from "../dist/lab/exercises/find.js";
import { inNewClass } from "./classroom.mjs";
import { engine, freePort, lab, middleOf, seconds, show, solvedWorkspace, usedMebibytes } from "./harness.mjs";
import { compareUp } from "./up.mjs";

const LEARNERS = Array.from({ length: 10 }, (_, index) => `learner${index}`);
const ROUNDS = argv.rounds ?? 3;
const exercise = findExercise("answeb");

async function idleMebibytes(name) {
  const before = usedMebibytes();
  let used;
  const measure = async () => {
    await sleep(5000);
    used = usedMebibytes() - before;
  };
  await inNewClass(LEARNERS, measure, name);
  return used;
}

/** A sandbox that notes how long each command and playbook takes in it. */
async function timedSandbox(image, times) {
  const sandbox = await engine.openSandbox(image);
  const stdout = sandbox.stdout.pipe(new PassThrough());
  let began;
  createInterface({ input: sandbox.stdout }).on("line", (line) => {
    if (line.startsWith('{"load"')) return;
    if (began) times.push((performance.now() - began) / 1000);
    began = undefined;
  });
  const write = (chunk, _encoding, done) => {
    if (/^\{"op":"(run_ansible|shell)"|"op":"run_ansible"/.test(chunk)) began = performance.now();
    sandbox.stdin.write(chunk, done);
  };
  return { ...sandbox, stdout, stdin: new Writable({ write }) };
}

/** The baseline: the step's playbooks alone, each in a new Ansible, on machines that already run. */
async function plainRun(image, workspace, step) {
  const times = [];
  const openSandbox = () => timedSandbox(image, times);
  const { passed } = await grade({ exercise, workspace, steps: [step], plain: true, sandboxes: 1, openSandbox });
  if (passed !== 1) throw new Error(`The solution fails step ${step.number}.`);
  return times.reduce((sum, time) => sum + time);
}

async function compareStep(image, solved, step) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const baseline = await plainRun(image, solved, step);
    rounds.push({ baseline, time: await seconds(() => lab("grade", step.number, "--no-cache")) });
    // The next sandbox is started meanwhile, which should not slow the next baseline.
    await sleep(3000);
  }
  const middle = (figure) => middleOf(rounds.map(figure));
  const name = `grade ${step.number}, against a plain run of ${middle(({ baseline }) => baseline).toFixed(1)} s`;
  // The target is a ratio to playbooks, and a step of ad hoc commands has none.
  const target = step.checks.some(({ kind }) => kind === "playbook") ? 1.2 : undefined;
  const ratio = middle(({ time, baseline }) => time / baseline);
  show(
    name,
    middle(({ time }) => time),
    "s",
    ratio,
    target,
  );
}

async function compareGrades(image) {
  const solved = await solvedWorkspace(exercise);
  await lab("up", exercise.name, "--port", await freePort());
  try {
    const { container } = JSON.parse((await lab("status", "--format", "json")).stdout);
    await replaceWorkspace(engine, { id: container, root: exercise.root }, solved);
    for (const step of exercise.steps) await compareStep(image, solved, step);
  } finally {
    await lab("down", "--purge", "--no-grade", "--yes");
  }
}

export async function run(home) {
  const image = await engine.provideImage(exercise, SILENT);
  await compareUp(home, exercise.name, image.machines, 2.5);
  await compareGrades(image);
  const machines = LEARNERS.length * exercise.machines.length;
  const each = ((await idleMebibytes(exercise.name)) - (await idleMebibytes("ansplug"))) / machines;
  show("memory for each idle machine", each, "MiB", each, 20);
}
