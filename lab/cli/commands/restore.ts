import { InputError } from "../../../common/errors.js";
import { describeReplacing, logForPod } from "../../app/class/staff-log.js";
import type { Learner } from "../../app/learner.js";
import { foreseeLosses } from "../../app/losses.js";
import { chooseSnapshot, restore, workBeforeReset } from "../../app/restore.js";
import { requestLink } from "../../server/agent/control.js";
import { describeSaved, losesAnything } from "../../terminal/saved.js";
import { restore as restoreSome } from "../../terminal/self-service.js";
import { localTime } from "../../terminal/terminal.js";
import { learnerFor } from "../app.js";
import { actOf } from "../class-output.js";
import { confirmLosses } from "../confirm-losses.js";
import type { Host } from "../host.js";
import type { DestructiveOptions, PodOptions, ReasonOptions } from "../options.js";

function describeDefault(learner: Learner): string {
  const snapshot = workBeforeReset(learner);
  return snapshot ? `snapshot ${snapshot.id}, the work from before the reset` : "the newest snapshot that differs";
}

export async function run(
  host: Host,
  id: string | undefined,
  options: ReasonOptions & PodOptions & DestructiveOptions & { file?: string[] },
): Promise<void> {
  const learner = await learnerFor(host, options);
  const files = options.file;
  if (files) {
    if (!id) throw new InputError("--file needs a snapshot's ID.", `${learner.pod.command("snapshots")} lists them.`);
    const work = () => restoreSome({ learner, terminal: host.terminal, snapshot: id, files });
    return void (await logForPod(
      learner,
      actOf(options),
      { action: "restore", detail: `files of snapshot ${id}` },
      work,
    ));
  }
  const target = id ? `snapshot ${id}` : describeDefault(learner);
  await confirmLosses(
    host,
    `Take a snapshot of ${learner.exercise.root}, then replace it with ${target}?`,
    options.yes,
    () => foreseeLosses(learner, options, async (present) => (await chooseSnapshot(learner, id, present)).workspace),
  );
  const detail = describeReplacing(id && `snapshot ${id}`, options);
  const { restored, undidReset, ...saved } = await logForPod(
    learner,
    actOf(options),
    { action: "restore", detail },
    () => restore(learner, id, options),
  );
  await requestLink(learner);
  const lines = [
    `Snapshot ${restored.id}, from ${localTime(restored.takenAt)}, is back.`,
    undidReset && `It is the work from before the reset; ${learner.pod.command("snapshots")} lists the others.`,
    (saved.snapshot || losesAnything(saved)) && describeSaved(saved, "The work that it replaced"),
  ];
  host.terminal.out(`${lines.filter(Boolean).join("\n")}\n`);
}
