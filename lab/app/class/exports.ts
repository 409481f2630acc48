import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import { asLabError } from "../../../common/errors.js";
import { shellWord } from "../../../common/shell-word.js";
import { oneLine } from "../../../common/text.js";
import { writeEntries } from "../../../common/workspace/archive.js";
import { gzipped } from "../../../common/workspace/disk.js";
import { type Entry, inOrder, type Workspace } from "../../../common/workspace/workspace.js";
import { pointsFor } from "../../../grader/report/report.js";
import { readForSaving } from "../../pods/oversize.js";
import type { Pod } from "../../pods/pod.js";
import { readProgress } from "../../pods/progress.js";
import type { Classroom } from "./classroom.js";
import type { ExportFormat } from "./export-formats.js";

type Warn = (id: string, problem: string) => void;

/** A cell that starts like a formula gets a leading apostrophe, so that it stays text. */
function csv(rows: (string | number)[][]): string {
  return stringify(
    rows.map((row) => row.map((cell) => (typeof cell === "string" ? oneLine(cell) : cell))),
    { escape_formulas: true, quoted_match: /;/ },
  );
}

function resultsOf(classroom: Classroom) {
  const { exercise } = classroom;
  return classroom.learners().map((learner) => {
    const { steps, gradedAt } = readProgress(classroom.podOf(learner.id).progress, exercise);
    const points = steps.map(pointsFor);
    return { ...learner, steps, gradedAt, points, total: points.reduce((sum, each) => sum + each, 0) };
  });
}

const TEXT_EXPORTS: Record<Exclude<ExportFormat, "workspaces">, (classroom: Classroom) => string> = {
  csv: (classroom) =>
    csv([
      ["id", "name", ...classroom.exercise.steps.map(({ number }) => `step ${number}`), "total"],
      ...resultsOf(classroom).map(({ id, name, points, total }) => [id, name, ...points, total]),
    ]),
  canvas: (classroom) =>
    csv([
      ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", classroom.exercise.name],
      ["Points Possible", "", "", "", "", classroom.exercise.steps.length],
      ...resultsOf(classroom).map(({ id, name, canvasId, sisId, username, email, section, total }) =>
        canvasId
          ? [name, canvasId, sisId, username, section, total]
          : [name || id, "", sisId, username || email || id, section, total],
      ),
    ]),
  json(classroom) {
    const learners = resultsOf(classroom).map(({ id, name, email, section, total, gradedAt, steps }) => ({
      id,
      name,
      email,
      section,
      points: total,
      gradedAt,
      steps,
    }));
    return `${JSON.stringify({ format: 1, exercise: classroom.exercise.name, learners }, null, 2)}\n`;
  },
  /** Only hashes are stored, so each export issues new tokens. */
  logins(classroom) {
    const { host, sshPort, url } = classroom.settings.address;
    const rows = classroom.learners().map(({ id, name, email }) => {
      const token = classroom.tokens.issue(id);
      return [id, name, email, `ssh -p ${sshPort} ${shellWord(`${id}@${host}`)}`, token, `${url}/#${token}`];
    });
    return csv([["id", "name", "email", "ssh", "token", "link"], ...rows]);
  },
};

/** The pod's workspace, or its newest snapshot where the pod is gone. */
async function latestWork(pod: Pod, warn: Warn): Promise<Workspace> {
  try {
    await pod.state();
    const { workspace, leftOut } = await pod.locked(() => readForSaving(pod, { skipLarge: true }));
    if (leftOut.length > 0) warn(pod.name, `${leftOut.length} of its files did not fit, such as ${leftOut[0]}.`);
    return workspace;
  } catch (error) {
    const newest = pod.snapshots.list().find(({ exercise }) => exercise === pod.exercise.name);
    if (!pod.stored?.purged)
      warn(
        pod.name,
        `${asLabError(error).message} ${newest ? `Snapshot ${newest.id} stands in.` : "It has no snapshot."}`,
      );
    return newest ? pod.snapshots.open(newest.digest) : new Map();
  }
}

async function* everyWorkspace(classroom: Classroom, warn: Warn): AsyncIterable<[string, Entry]> {
  for (const { id } of classroom.learners()) {
    const workspace = await latestWork(classroom.podOf(id), warn).catch(
      (error) => void warn(id, asLabError(error).message),
    );
    for (const [path, entry] of inOrder(workspace ?? new Map())) yield [path === "." ? id : `${id}/${path}`, entry];
  }
}

export function exportClass(classroom: Classroom, format: ExportFormat, warn: Warn): Readable {
  return format === "workspaces"
    ? gzipped(writeEntries(everyWorkspace(classroom, warn)))
    : Readable.from([TEXT_EXPORTS[format](classroom)]);
}
