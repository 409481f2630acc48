import { type Text, t } from "../../common/language/message.js";
import { oneLine } from "../../common/text.js";
import { listFiles } from "../workspace/files.js";
import { listSnapshots, type ScoredSnapshot } from "../workspace/snapshots.js";
import { table } from "./table.js";
import { type InvocationWith, localTime, printJson, wordsFor } from "./terminal.js";

const OCCASIONS: Record<ScoredSnapshot["reason"], Text> = {
  grade: t("at a grade"),
  deadline: t("before deadline"),
  reset: t("before reset"),
  restore: t("before restore"),
  purge: t("before purge"),
  upgrade: t("before upgrade"),
  edit: t("before an edit"),
};

function describeScore({ points, gradedSteps }: Pick<ScoredSnapshot, "points" | "gradedSteps">): Text {
  return points === null
    ? t("not graded")
    : t("{points}, of {gradedSteps, plural, one {# step} other {# steps}} graded", { points, gradedSteps });
}

/** With `snapshot`, the files of that one. */
export async function snapshots(invocation: InvocationWith<{ snapshot: string }>): Promise<void> {
  const { attempt, terminal, format, snapshot } = invocation;
  if (snapshot !== undefined) {
    const files = await listFiles(attempt, snapshot);
    if (format === "json") return printJson(terminal, { files });
    return terminal.out(files.map(({ path, type }) => `${oneLine(path)}${type === "directory" ? "/" : ""}\n`).join(""));
  }
  const all = listSnapshots(attempt);
  const rows = all.map(({ id, takenAt, reason, exercise, files, bytes, ...score }) => [
    id,
    localTime(takenAt),
    OCCASIONS[reason],
    exercise,
    String(files),
    `${Math.ceil(bytes / 1024)} kB`,
    describeScore(score),
  ]);
  const header = ["ID", t("TAKEN"), t("WHY"), t("EXERCISE"), t("FILES"), t("SIZE"), t("POINTS")];
  if (format === "json") return printJson(terminal, { snapshots: all });
  const none = t("No snapshots yet. One is taken at each grade of changed work, and before a reset.");
  terminal.out(all.length > 0 ? table([header, ...rows], terminal.screen.language) : `${wordsFor(terminal, none)}\n`);
}
