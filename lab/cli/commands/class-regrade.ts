import { applyRegrade, planRegrade, previewOf } from "../../app/course/regrade.js";
import {
  describeApplied,
  describeKept,
  describePreview,
  describeSteps,
  type RegradePreview,
} from "../../app/course/regrade-preview.js";
import { table } from "../../terminal/table.js";
import { printJson } from "../../terminal/terminal.js";
import { actOf, openClass, progressBar } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, ListOptions, ReasonOptions } from "../options.js";
import { confirm } from "../terminal.js";

type Options = ExerciseOptions & ListOptions & ReasonOptions & { yes?: boolean; dryRun?: boolean };

function describe(preview: RegradePreview): string {
  const rows = preview.moves.map((move) => [
    move.id,
    String(move.before),
    `${move.after}${move.overridden ? " (overridden)" : ""}`,
    describeSteps(move),
  ]);
  return [
    `${describePreview(preview)}\n`,
    rows.length > 0 && table([["ID", "NOW", "AFTER", "WHAT THE WORK EARNS"], ...rows]),
    preview.kept.map((kept) => `${describeKept(kept)}\n`).join(""),
  ]
    .filter(Boolean)
    .join("\n");
}

export async function run(host: Host, options: Options): Promise<void> {
  const classroom = openClass(host);
  const { name } = classroom.assignment(options.exercise);
  const [act, signal, isJson] = [actOf(options), host.interruption(), options.format === "json"];
  // Anew each time, since its dates may change while this runs.
  const assignment = () => classroom.assignment(name);
  const { progress, out, err } = host.terminal;
  const plan = await planRegrade(assignment(), { progress, signal, onProgress: progressBar(host, "Grading") });
  const preview = previewOf(assignment(), plan);
  if (options.dryRun || preview.submissions === 0) {
    if (isJson) return printJson(host.terminal, { ...preview, applied: false });
    return out(`${describe(preview)}${options.dryRun ? "\nThis was a dry run, and changed nothing.\n" : ""}`);
  }
  if (!isJson) out(`${describe(preview)}\n`);
  else if (!options.yes) err(`${describe(preview)}\n`);
  await confirm(host, "Apply this regrade?", options.yes);
  signal.throwIfAborted();
  const applied = applyRegrade(assignment(), plan, act);
  if (isJson) printJson(host.terminal, { ...applied, applied: true });
  else out(`${describeApplied(applied)}\n`);
}
