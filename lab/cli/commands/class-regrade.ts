import { assignmentNamed } from "../../model/assignment.js";
import { applyRegrade, planRegrade, previewOf } from "../../publishing/regrade.js";
import {
  describeApplied,
  describeKept,
  describePreview,
  type RegradePreview,
} from "../../publishing/regrade-preview.js";
import { printJson } from "../../terminal/terminal.js";
import { actorOf } from "../app.js";
import { describeChanges, describeMoves } from "../changes.js";
import { openClass, progressBar } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, ListOptions, ReasonOptions } from "../options.js";
import { confirm } from "../terminal.js";

type Options = ExerciseOptions & ListOptions & ReasonOptions & { yes?: boolean; dryRun?: boolean };

function describe(preview: RegradePreview): string {
  const parts = [
    `${describePreview(preview)}\n`,
    describeMoves(preview.moves).slice(0, -1),
    preview.kept.map((kept) => `${describeKept(kept)}\n`).join(""),
  ];
  return describeChanges(preview.exercise, preview.changes) + parts.filter(Boolean).join("\n");
}

export async function run(host: Host, options: Options): Promise<void> {
  const course = openClass(host);
  const { name } = assignmentNamed(course, options.exercise);
  const [actor, signal, isJson] = [actorOf(options), host.interruption(), options.format === "json"];
  // Anew each time, since its dates may change while this runs.
  const assignment = () => assignmentNamed(course, name);
  const { progress, out, err } = host.terminal;
  const plan = await planRegrade(assignment(), { progress, signal, onProgress: progressBar(host, "Grading") });
  const preview = previewOf(assignment(), plan);
  if (options.dryRun || (preview.submissions === 0 && !plan.draft)) {
    if (isJson) return printJson(host.terminal, { ...preview, applied: false });
    return out(`${describe(preview)}${options.dryRun ? "\nThis was a dry run, and changed nothing.\n" : ""}`);
  }
  if (!isJson) out(`${describe(preview)}\n`);
  else if (!options.yes) err(`${describe(preview)}\n`);
  await confirm(host, "Apply this regrade?", options.yes);
  signal.throwIfAborted();
  const applied = await applyRegrade(assignment(), plan, actor);
  if (isJson) printJson(host.terminal, { ...applied, applied: true });
  else out(`${describeApplied(applied)}\n`);
}
