import { $ } from "zx";
import { contentText } from "../dist/grader/exercise/exercise.js";
import { findExercise } from "../dist/lab/pods/exercises.js";
import { BIN, freePort, lab, median, PLAIN_RERUN, show } from "./harness.mjs";

const sh = (script) => lab("exec", "--", "bash", "-ec", script);
const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

async function peakMegabytes() {
  const { stderr } = await $({ quiet: true })`node --import ${REPORT_PEAK} ${BIN} grade --no-cache`;
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

async function measure(label, baseline, targets = []) {
  const edit = () => sh('echo "# $RANDOM$RANDOM" >> test_plugins/labtests.py');
  const times = {
    "grade --no-cache": await median(() => lab("grade", "--no-cache")),
    "grade 4 after an edit": await median(() => lab("grade", "4"), edit),
    "grade, nothing changed": await median(
      () => lab("grade"),
      (round) => round === 0 && lab("grade"),
    ),
  };
  for (const [index, [name, time]] of Object.entries(times).entries())
    show(`${name}${label}`, time, "s", time / baseline, targets[index]);
  const peak = await peakMegabytes();
  show(`host process, peak${label}`, peak, "MB", peak, 200);
}

export async function run() {
  await lab("up", "--port", await freePort());
  try {
    const fresh = await median(() => lab("grade").nothrow());
    await lab("reset", "--to", "8", "--yes");
    const report = contentText(findExercise("ansplug"), "solution/8/report.yml");
    await $({ quiet: true, input: report })`node ${BIN} exec -- tee report.yml`;
    await sh("ansible-playbook report.yml; ansible-playbook report.yml > out/report_run2.txt 2>&1");
    // Timed inside the pod, so that the baseline gains nothing from lab's own start.
    const timed = async () => Number((await sh(`TIMEFORMAT=%R; time { ${PLAIN_RERUN}; } >/dev/null 2>&1`)).stderr);
    const baseline = [await timed(), await timed(), await timed()].sort((left, right) => left - right)[1];
    show("plain re-run", baseline, "s");
    show("grade, fresh pod", fresh, "s", fresh / baseline, 0.06);
    await measure("", baseline, [0.5, 0.2, 0.06]);
    for (const count of [1000, 10_000]) {
      await sh(`mkdir -p extra; for n in $(seq ${count}); do echo $n > extra/$n.txt; done`);
      await measure(` (+${count} files)`, baseline);
    }
  } finally {
    await lab("down", "--purge", "--no-grade", "--yes");
  }
}
