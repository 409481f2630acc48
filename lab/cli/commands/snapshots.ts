import { counted } from "../../../common/text.js";
import { listSnapshots, type ScoredSnapshot } from "../../app/snapshots.js";
import { table } from "../../terminal/table.js";
import { localTime, printJson } from "../../terminal/terminal.js";
import { learnerFor } from "../app.js";
import type { ListOptions, PodOptions } from "../options.js";
import { hostTerminal } from "../terminal.js";

function describeScore({ points, gradedSteps }: Pick<ScoredSnapshot, "points" | "gradedSteps">): string {
  return points === null ? "not graded" : `${points}, of ${counted(gradedSteps, "step")} graded`;
}

export async function run(options: PodOptions & ListOptions): Promise<void> {
  const snapshots = listSnapshots(await learnerFor(options));
  if (options.format === "json") return printJson(hostTerminal, { snapshots });
  if (snapshots.length === 0)
    return hostTerminal.out("No snapshots yet. One is taken at each grade of changed work, and before a reset.\n");
  const rows = snapshots.map(({ id, takenAt, reason, exercise, files, bytes, ...score }) => [
    id,
    localTime(takenAt),
    reason === "grade" ? "at a grade" : `before ${reason}`,
    exercise,
    String(files),
    `${Math.ceil(bytes / 1024)} kB`,
    describeScore(score),
  ]);
  hostTerminal.out(table([["ID", "TAKEN", "WHY", "EXERCISE", "FILES", "SIZE", "POINTS"], ...rows]));
}
