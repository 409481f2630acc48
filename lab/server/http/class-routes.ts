import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { Readable } from "node:stream";
import type { Context } from "hono";
import { z } from "zod";
import { InputError, problemOf } from "../../../common/errors.js";
import { SILENT } from "../../../common/progress.js";
import { stepNumbered } from "../../../grader/exercise/exercise.js";
import type { Report } from "../../../grader/report/report.js";
import { foreseeRestores, gradeAll, resetAll, restoreAll } from "../../course/actions.js";
import { exportClass } from "../../course/export/export.js";
import { EXPORT_FORMATS, type ExportFormat, type Warning } from "../../course/export/formats.js";
import { overviewOf } from "../../course/overview.js";
import { type Assignment, assignmentNamed } from "../../model/assignment.js";
import { attemptsOf } from "../../model/attempt.js";
import type { AttemptOutcome } from "../../model/batch.js";
import type { Course } from "../../model/course.js";
import { presentAssignment } from "../../model/pod-names.js";
import { membersSeenBy, namedBy } from "../../people/access.js";
import type { StaffBatch } from "../../people/audit.js";
import { MAX_LEARNERS } from "../../people/roster/roster.js";
import { COUNTS } from "../../scoring/records.js";
import { describeSaved, losesAnything } from "../../terminal/saved.js";
import type { Restored } from "../../workspace/restore.js";
import type { Saved } from "../../workspace/save.js";
import { log, logFailure } from "../log.js";
import type { ExportWarnings, Outcomes, RestorePreview } from "./api.js";
import { type Body, fileToSave, type Routes, type WebEnv } from "./body.js";
import { languageAskedIn } from "./language.js";
import { forTas, IDS, staffBodyOf } from "./staff.js";

const WARNINGS_KEPT_MS = 3_600_000;

const FILE_NAMES: Record<ExportFormat, string> = {
  csv: "grades.csv",
  canvas: "canvas.csv",
  json: "grades.json",
  workspaces: "workspaces.tar.gz",
  logins: "logins.csv",
};

const ACTION = {
  ids: IDS,
  /** A course needs it. */
  exercise: z.string().optional(),
  /** For a reset: have the steps before this one solved. */
  to: z.int().optional(),
  /** For a restore of one learner. Default: the work from before the last reset, else the newest that differs. */
  snapshot: z.string().optional(),
  /** For a restore of several: each one's id, with their snapshot. */
  snapshots: z
    .array(z.tuple([z.string(), z.string()]))
    .max(MAX_LEARNERS)
    .optional(),
  /** Go on with a workspace that is over the limit, losing what does not fit in a snapshot. */
  skipLarge: z.boolean().optional(),
};

/** `POST /api/class/grade`, `/reset` and `/restore` take this, and give `Outcomes` when all is done. */
export type ClassAction = Body<typeof ACTION> & { reason?: string };

async function* withByteOrderMark(content: Readable): AsyncIterable<Buffer | string> {
  yield "\uFEFF";
  yield* content;
}

function answerWith(context: Context, all: AttemptOutcome<Report | Saved | Restored>[]): Response {
  for (const { id, error } of all) if (error) logFailure(`${id}: ${basename(context.req.path)}`, error);
  const outcomes = all.map(({ id, error, result }) => ({
    id,
    error: error && { ...problemOf(error, languageAskedIn(context)), exitCode: error.exitCode },
    loss: result && "leftOut" in result && losesAnything(result) ? describeSaved(result) : undefined,
    restored: result && "restored" in result ? result.restored.id : undefined,
  }));
  return context.json<Outcomes>({ outcomes });
}

export function addClassRoutes(routes: Routes, course: Course): void {
  const warningsByExport = new Map<string, Warning[]>();
  const batchIn = async (context: Context<WebEnv>): Promise<[StaffBatch, ClassAction, Assignment]> => {
    const { actor, ...action } = await staffBodyOf(context, ACTION);
    const ids = namedBy(course, context.get("staff"), action.ids);
    const assignment = assignmentNamed(course, action.exercise);
    return [{ course, attempts: attemptsOf(course, ids, [assignment], actor), actor }, action, assignment];
  };

  routes.get("/", forTas, async (context) => {
    const assignment = presentAssignment(course, context.req.query("exercise"));
    return context.json(await overviewOf(assignment, membersSeenBy(course, context.get("staff"))));
  });
  routes.post("/grade", async (context) => {
    const [batch] = await batchIn(context);
    return answerWith(context, await gradeAll(batch, {}, SILENT));
  });
  routes.post("/reset", forTas, async (context) => {
    const [batch, { to = 1, skipLarge }, assignment] = await batchIn(context);
    const { number } = stepNumbered(assignment.exercise(), to);
    return answerWith(context, await resetAll(batch, assignment, number, { skipLarge }, SILENT));
  });
  routes.post("/restore", forTas, async (context) => {
    const [batch, { snapshot, snapshots, skipLarge }] = await batchIn(context);
    return answerWith(context, await restoreAll(batch, snapshot, { skipLarge }, new Map(snapshots)));
  });
  routes.post("/restore/preview", forTas, async (context) => {
    const [{ attempts }] = await batchIn(context);
    const restores = (await foreseeRestores(attempts)).map(({ id, result }) => ({ id, snapshot: result }));
    return context.json<RestorePreview>({ restores });
  });

  routes.post("/export", async (context) => {
    const request = await staffBodyOf(context, {
      format: z.enum(EXPORT_FORMATS),
      counts: z.enum(COUNTS).optional(),
      exercise: z.string().optional(),
      grade: z.boolean().default(true),
    });
    const { format } = request;
    const [id, warnings] = [randomUUID(), [] as Warning[]];
    const warn = (warning: Warning): void => {
      warnings.push(warning);
      log(`${warning.id}: export: ${warning.text}`);
    };
    const content = await exportClass({ ...request, course, warn, language: languageAskedIn(context) });
    warningsByExport.set(id, warnings);
    content.on("close", () => setTimeout(() => warningsByExport.delete(id), WARNINGS_KEPT_MS).unref());
    // These two are opened in Excel, which otherwise garbles names.
    const marked = format === "csv" || format === "logins" ? withByteOrderMark(content) : content;
    context.header("Lab-Export", id);
    return fileToSave(context, Readable.from(marked, { objectMode: false }), `filename="${FILE_NAMES[format]}"`);
  });
  routes.get("/export-warnings", (context) => {
    const warnings = warningsByExport.get(context.req.query("export") ?? "");
    if (!warnings) throw new InputError("The server knows of no such export.", "Export again.");
    return context.json<ExportWarnings>({ warnings });
  });
}
