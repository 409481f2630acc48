import { InputError } from "../../../common/errors.js";
import type { Attempt } from "../../model/attempt.js";
import { describeReplacing, logForPod } from "../../people/audit.js";
import { requestLink } from "../../server/agent/control.js";
import { describeSaved, losesAnything } from "../../terminal/saved.js";
import { restore as restoreSome } from "../../terminal/self-service.js";
import { localTime } from "../../terminal/terminal.js";
import { chooseSnapshot, restore, workBeforeReset } from "../../workspace/restore.js";
import { foreseeLosses } from "../../workspace/save.js";
import { attemptFor } from "../app.js";
import type { Cli } from "../cli.js";
import { confirmLosses } from "../losses.js";

function describeDefault(attempt: Attempt): string {
  const snapshot = workBeforeReset(attempt);
  return snapshot ? `snapshot ${snapshot.id}, the work from before the reset` : "the newest snapshot that differs";
}

export async function run(cli: Cli, id: string | undefined, options: { file?: string[] }): Promise<void> {
  const attempt = await attemptFor(cli);
  const files = options.file;
  if (files) {
    if (!id) throw new InputError("--file needs a snapshot's ID.", `${attempt.pod.command("snapshots")} lists them.`);
    const work = () => restoreSome({ attempt, terminal: cli.terminal, snapshot: id, files });
    return logForPod(attempt, { action: "restore", detail: `files of snapshot ${id}` }, work);
  }
  const target = id ? `snapshot ${id}` : describeDefault(attempt);
  await confirmLosses(cli, `Take a snapshot of ${attempt.exercise().root}, then replace it with ${target}?`, () =>
    foreseeLosses(attempt, cli.options, async (present) => (await chooseSnapshot(attempt, id, present)).workspace),
  );
  const detail = describeReplacing(id && `snapshot ${id}`, cli.options);
  const { restored, undidReset, ...saved } = await logForPod(attempt, { action: "restore", detail }, () =>
    restore(attempt, id, cli.options),
  );
  await requestLink(attempt);
  const lines = [
    `Snapshot ${restored.id}, from ${localTime(restored.takenAt)}, is back.`,
    undidReset && `It is the work from before the reset; ${attempt.pod.command("snapshots")} lists the others.`,
    (saved.snapshot || losesAnything(saved)) && describeSaved(saved, "The work that it replaced"),
  ];
  cli.print(lines.filter(Boolean).join("\n"));
}
