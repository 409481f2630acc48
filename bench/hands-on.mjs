import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { sleep } from "zx";
import { loadExercise } from "../dist/grader/exercise/exercise.js";
import { observeAll } from "../dist/grader/hands-on/observations.js";
import { Load } from "../dist/grader/sandbox/load.js";
import { Observer } from "../dist/grader/sandbox/observer.js";
import { capture } from "../dist/lab/engines/capture.js";
import { engine, freePort, lab, median, show } from "./harness.mjs";

const ROUNDS = 3;
const SHORT_ROUNDS = 15;
const FACTS = [{ service: "nginx" }, { port: 80 }, { url: "http://localhost/" }, { user: "www-data" }];
const FILES = 2000;
const MANY_FILES = `mkdir /srv/many; head -c ${FILES * 5000} /dev/urandom | split --bytes 5000 --suffix-length 3 - /srv/many/`;

function exerciseIn(home) {
  const facts = FACTS.map((fact) => ({ machines: ["web1"], ...fact }));
  const steps = [false, true].map((afterReboot) => ({
    title: "Serve",
    checks: [{ kind: "state", afterReboot, facts }],
  }));
  const folder = join(home, "site");
  mkdirSync(folder);
  const definition = { format: 1, name: "site", title: "A site", machines: { web1: { packages: ["nginx"] } }, steps };
  writeFileSync(join(folder, "exercise.yaml"), stringify(definition));
  return folder;
}

const onMachine = (script) => lab("exec", "--machine", "web1", "--", "sh", "-c", script);

/** Each grade is of a new change, so no verdict is known. The pause lets the next sandbox start, as a learner's thinking does. */
function timeGrade(step) {
  const change = (round) => onMachine(`echo ${step} ${round} ${Date.now()} > /etc/note`).then(() => sleep(3000));
  return median(() => lab("grade", step), change, ROUNDS);
}

/** The check alone, with no command to start and no snapshot to take. Each round has a new observer, as each grade has. */
async function compareCheck(folder) {
  const id = `${JSON.parse((await lab("status", "--format", "json")).stdout).container}.web1`;
  const { facts } = loadExercise(folder).steps[0].checks[0];
  const check = async () => {
    const observer = new Observer({ exec: (_, command) => engine.exec(id, command) }, "web1", () => false, new Load());
    const { missed } = await observeAll(facts, observer, {}).finally(() => observer.close());
    if (missed.length > 0) throw new Error("The bench's facts do not hold.");
  };
  const rest = () => sleep(100);
  const exec = await median(() => capture(engine, id, ["true"]), rest, SHORT_ROUNDS);
  const time = await median(check, rest, SHORT_ROUNDS);
  show(`a state check, against a bare exec of ${exec.toFixed(2)} s`, time, "s", time / exec, 3);
  return exec;
}

async function compareGrades(size, { exec, reset }, target) {
  const [state, rebooted] = [await timeGrade(1), await timeGrade(2)];
  show(`lab grade, ${size}`, state, "s", state / exec);
  show("  with afterReboot, against a reset", rebooted, "s", rebooted / reset, target);
}

export async function run(home) {
  const folder = exerciseIn(home);
  await lab("up", folder, "--port", await freePort());
  try {
    const exec = await compareCheck(folder);
    const reset = await median(() => lab("machines", "reset"), undefined, ROUNDS);
    show("lab machines reset", reset, "s");
    await compareGrades("which also saves one changed file", { exec, reset }, 2);
    await onMachine(MANY_FILES);
    await compareGrades(`which saves ${FILES} files of 10 MB in all`, { exec, reset });
  } finally {
    await lab("down", "--purge", "--yes");
  }
}
