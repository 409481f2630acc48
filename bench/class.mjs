import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { $, argv, sleep } from "zx";
import { SILENT } from "../dist/common/progress.js";
import { fileEntry, overlay } from "../dist/common/workspace/workspace.js";
import { App } from "../dist/lab/app/app.js";
import { POD_CONCURRENCY } from "../dist/lab/app/class/batch.js";
import { Classroom } from "../dist/lab/app/class/classroom.js";
import { capture } from "../dist/lab/engines/capture.js";
import { connect } from "../dist/lab/engines/connect.js";
import { replaceWorkspace } from "../dist/lab/engines/live-workspace.js";
import { startingWorkspace } from "../dist/lab/pods/catch-up.js";
import { findExercise } from "../dist/lab/pods/exercises.js";
import { BIN, docker, freePort, inNewHome, lab, middleOf, PLAIN_RERUN, seconds, show } from "./harness.mjs";

const PODS = argv.pods ?? 30;
const GRADED_PODS = 30;
const ROUNDS = 3;
const ids = Array.from({ length: PODS }, (_, index) => `learner${index}`);

/** Shared pages are split among their users, so the sum is what all processes really hold. */
function machineMebibytes() {
  const sizeOf = (pid) => {
    try {
      return Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0);
    } catch {
      return 0;
    }
  };
  const kernel = /^(?:SUnreclaim|KernelStack|PageTables): +(\d+)/gm;
  const inKernel = [...readFileSync("/proc/meminfo", "utf8").matchAll(kernel)].map(([, size]) => Number(size));
  return [...readdirSync("/proc").filter(Number).map(sizeOf), ...inKernel].reduce((sum, size) => sum + size) / 1024;
}

async function bareStart(image, settings = {}) {
  const containers = [];
  const startOne = async () => {
    const container = await docker.createContainer({
      Image: image.reference,
      HostConfig: { NetworkMode: "none" },
      ...settings,
    });
    containers.push(container);
    await container.start();
  };
  try {
    return await seconds(() => pLimit(POD_CONCURRENCY).map(ids, startOne));
  } finally {
    await pLimit(POD_CONCURRENCY).map(containers, (container) => container.remove({ force: true }));
  }
}

async function idleMebibytes(before) {
  const server = $({
    quiet: true,
    nothrow: true,
  })`exec node ${BIN} class serve --port ${await freePort()} --web-port ${await freePort()}`;
  // Time for the server to link up with every pod.
  await sleep(5000 + PODS * 150);
  const used = machineMebibytes() - before;
  await server.kill();
  await server;
  return used / PODS;
}

async function compareGrading(engine, pods) {
  const rerun = async ({ id, address }) => {
    const { exitCode, stderr } = await capture(engine, id, [
      "bash",
      "-ec",
      `cd ${address.root}; { ${PLAIN_RERUN}; } >/dev/null`,
    ]);
    if (exitCode !== 0) throw new Error(stderr);
  };
  const graded = await seconds(() => lab("class", "grade"));
  // One for each core, which is the fastest way through them.
  const plain = await seconds(() => pLimit(availableParallelism()).map(pods, rerun));
  show(`${PODS} plain re-runs`, plain, "s");
  show(`class grade, ${PODS} different solved workspaces`, graded, "s", graded / plain, 0.5);
}

/** Gives each learner a solved workspace that differs from everyone else's. */
async function layWork(engine, solved) {
  const classroom = Classroom.open(new App());
  const pods = ids.map((id) => classroom.learner(id).pod);
  const plugin = "filter_plugins/labfilters.py";
  for (const { address, name } of pods) {
    const own = new Map([[plugin, fileEntry(`${solved.get(plugin).data}# ${name}\n`)]]);
    if (!(await replaceWorkspace(engine, address, overlay(solved, own)))) throw new Error(`${name} got no work`);
  }
  return pods;
}

/** `work` is given the seconds that `lab class up` took. */
function inNewClass(work) {
  return inNewHome(async (home) => {
    writeFileSync(join(home, "roster.csv"), `id\n${ids.join("\n")}\n`);
    try {
      await work(await seconds(() => lab("class", "up", join(home, "roster.csv"))));
    } finally {
      await lab("class", "down", "--purge", "--no-grade", "--yes");
    }
  });
}

/** A shared machine's speed drifts within minutes, so each round takes its own baseline. */
async function compareStarts(engine, image, solved) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    // Pods skip Docker's network set-up. This separates that saving from the cost of lab's own work.
    const unwired = await bareStart(image, { NetworkDisabled: true });
    const bare = await bareStart(image);
    await inNewClass(async (up) => {
      await layWork(engine, solved);
      rounds.push({ bare, unwired, up, reset: await seconds(() => lab("class", "reset", "--all", "--yes")) });
    });
  }
  const report = (name, key, target) => {
    const ratios = rounds.map((round) => round[key] / round.bare);
    show(name, middleOf(rounds.map((round) => round[key])), "s", middleOf(ratios), target);
    console.log(`  by round: ${ratios.map((ratio) => ratio.toFixed(2)).join(", ")}`);
  };
  show(`bare dockerode, ${PODS} containers`, middleOf(rounds.map(({ bare }) => bare)), "s");
  report("the same without Docker's network set-up, as pods", "unwired");
  report("class up", "up", 2);
  report("class reset --all, with work to save", "reset", 2);
}

export async function run() {
  const engine = await connect({ name: "docker" });
  const image = await engine.provideImage([], SILENT);
  const solved = await startingWorkspace(findExercise("ansplug"), 8, engine, image, SILENT);
  const before = machineMebibytes();
  await inNewClass(async () => {
    const idle = await idleMebibytes(before);
    show("memory for each idle pod, server included", idle, "MiB", idle, 20);
    if (PODS <= GRADED_PODS && argv.grade !== false) await compareGrading(engine, await layWork(engine, solved));
  });
  await compareStarts(engine, image, solved);
}
