import type { Learner } from "../../app/learner.js";
import { restore, workBeforeReset } from "../../app/restore.js";
import { requestLink } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { localTime } from "../../terminal/terminal.js";
import { learnerFor } from "../app.js";
import type { DestructiveOptions, PodOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

function describeDefault(learner: Learner): string {
  const snapshot = workBeforeReset(learner);
  return snapshot ? `snapshot ${snapshot.id}, the work from before the reset` : "the newest snapshot that differs";
}

export async function run(id: string | undefined, options: PodOptions & DestructiveOptions): Promise<void> {
  const learner = await learnerFor(options);
  const target = id ? `snapshot ${id}` : describeDefault(learner);
  await confirm(`Take a snapshot of ${learner.exercise.root}, then replace it with ${target}?`, options.yes);
  const { restored, undidReset, ...saved } = await restore(learner, id, options);
  await requestLink(learner);
  const lines = [
    `Snapshot ${restored.id}, from ${localTime(restored.takenAt)}, is back.`,
    undidReset && `It is the work from before the reset; ${learner.pod.command("snapshots")} lists the others.`,
    (saved.snapshot || saved.leftOut.length > 0) && describeSaved(saved, "The work that it replaced"),
  ];
  hostTerminal.out(`${lines.filter(Boolean).join("\n")}\n`);
}
