import pLimit from "p-limit";
import { argv, sleep } from "zx";
import { SILENT } from "../dist/common/progress.js";
import { NO_NEEDS } from "../dist/lab/engines/engine.js";
import { findExercise } from "../dist/lab/exercises/find.js";
import { POD_CONCURRENCY } from "../dist/lab/model/batch.js";
import { inNewClass, whileServing, writeWork } from "./classroom.mjs";
import { docker, engine, lab, middleOf, seconds, show, solvedWorkspace, usedMebibytes } from "./harness.mjs";

const PODS = argv.pods ?? 30;
const ROUNDS = 3;
const ids = Array.from({ length: PODS }, (_, index) => `learner${index}`);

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

/** A shared machine's speed drifts within minutes, so each round takes its own baseline. */
async function compareStarts(image, solved) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    // Pods skip Docker's network set-up. This separates that saving from the cost of lab's own work.
    const unwired = await bareStart(image, { NetworkDisabled: true });
    const bare = await bareStart(image);
    await inNewClass(ids, async (up) => {
      await writeWork(solved, ["filter_plugins/labfilters.py"]);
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
  const image = await engine.provideImage(NO_NEEDS, SILENT);
  const solved = await solvedWorkspace(findExercise("ansplug"));
  const before = usedMebibytes();
  await inNewClass(ids, async () => {
    // Time for the server to link up with every pod.
    const used = await whileServing(() => sleep(5000 + PODS * 150).then(() => usedMebibytes() - before));
    show("memory for each idle pod, server included", used / PODS, "MiB", used / PODS, 12);
  });
  await compareStarts(image, solved);
}
