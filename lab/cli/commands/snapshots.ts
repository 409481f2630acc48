import { table } from "../../terminal/table.js";
import { openPod } from "../open-pod.js";
import type { ListOptions, PodOptions } from "../options.js";
import { hostTerminal, printJson } from "../terminal.js";

export async function run(options: PodOptions & ListOptions): Promise<void> {
  const pod = await openPod(options.pod);
  const snapshots = pod.snapshots.list();
  if (options.format === "json") return printJson(hostTerminal, { snapshots });
  if (snapshots.length === 0)
    return hostTerminal.out("No snapshots yet. One is taken at each grade of changed work, and before a reset.\n");
  const rows = snapshots.map(({ id, takenAt, reason, exercise, files, bytes }) => [
    id,
    new Date(takenAt).toLocaleString("sv"),
    reason === "grade" ? "at a grade" : `before ${reason}`,
    exercise,
    String(files),
    `${Math.ceil(bytes / 1024)} kB`,
  ]);
  hostTerminal.out(table([["ID", "TAKEN", "WHY", "EXERCISE", "FILES", "SIZE"], ...rows]));
}
