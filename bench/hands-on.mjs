import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { sleep } from "zx";
import { freePort, lab, median, show } from "./harness.mjs";

const ROUNDS = 5;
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

async function compare(size, baselines, targets) {
  const [state, rebooted] = [await timeGrade(1), await timeGrade(2)];
  show(`a state check, ${size}`, state, "s", state / baselines.exec, targets?.[0]);
  show(`with afterReboot, ${size}`, rebooted, "s", rebooted / baselines.reset, targets?.[1]);
}

export async function run(home) {
  await lab("up", exerciseIn(home), "--port", await freePort());
  try {
    const exec = await median(() => onMachine("true"), undefined, ROUNDS);
    const reset = await median(() => lab("machines", "reset"), undefined, ROUNDS);
    show("lab exec --machine web1 true", exec, "s");
    show("lab machines reset", reset, "s");
    await compare("one changed file", { exec, reset }, [3, 2]);
    await onMachine(MANY_FILES);
    await compare(`${FILES} changed files of 10 MB`, { exec, reset });
  } finally {
    await lab("down", "--purge", "--yes");
  }
}
