import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { Readable } from "node:stream";
import { type Context, Hono } from "hono";
import { z } from "zod";
import { InputError, problemOf } from "../../../common/errors.js";
import type { Language } from "../../../common/language/message.js";
import { SILENT } from "../../../common/progress.js";
import { stepNumbered } from "../../../grader/exercise/exercise.js";
import type { Report } from "../../../grader/report/report.js";
import { foreseeRestores, gradeAll, resetAll, restoreAll } from "../../course/actions.js";
import { exportClass } from "../../course/export/export.js";
import type { Warning } from "../../course/export/formats.js";
import { EXPORT_FORMATS, type ExportFormat } from "../../course/export/formats.js";
import { overviewOf } from "../../course/overview.js";
import type { Assignment } from "../../model/assignment.js";
import { assignmentNamed } from "../../model/assignment.js";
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
import type { ClassAction, ExportWarnings, Outcomes, RestorePreview } from "./api.js";
import { bodyOf, type WebEnv } from "./body.js";
import { languageAskedIn } from "./language.js";
import { actorIn, forTas, REASON } from "./staff.js";

const WARNINGS_KEPT_MS = 3_600_000;

const FILE_NAMES: Record<ExportFormat, string> = {
  csv: "grades.csv",
  canvas: "canvas.csv",
  json: "grades.json",
  workspaces: "workspaces.tar.gz",
  logins: "logins.csv",
};

const ACTION = {
  ids: z.array(z.string()).min(1).max(MAX_LEARNERS),
  exercise: z.string().optional(),
  to: z.int().optional(),
  snapshot: z.string().optional(),
  snapshots: z
    .array(z.tuple([z.string(), z.string()]))
    .max(MAX_LEARNERS)
    .optional(),
  skipLarge: z.boolean().optional(),
  reason: REASON,
};

type ActionResult = Report | Saved | Restored;

async function* withByteOrderMark(content: Readable): AsyncIterable<Buffer | string> {
  yield "\uFEFF";
  yield* content;
}

function viewOf({ id, error, result }: AttemptOutcome<ActionResult>, language: Language): Outcomes["outcomes"][number] {
  return {
    id,
    error: error && { ...problemOf(error, language), exitCode: error.exitCode },
    loss: result && "leftOut" in result && losesAnything(result) ? describeSaved(result) : undefined,
    restored: result && "restored" in result ? result.restored.id : undefined,
  };
}

export function classRoutes(course: Course): Hono<WebEnv> {
  const routes = new Hono<WebEnv>();
  const warningsByExport = new Map<string, Warning[]>();
  const act =
    (
      work: (batch: StaffBatch, action: ClassAction, assignment: Assignment) => Promise<AttemptOutcome<ActionResult>[]>,
    ) =>
    async (context: Context<WebEnv>): Promise<Response> => {
      const action = await bodyOf(context, ACTION);
      const ids = namedBy(course, context.get("staff"), action.ids);
      const [assignment, actor] = [assignmentNamed(course, action.exercise), actorIn(context, action.reason)];
      const outcomes = await work(
        { course, attempts: attemptsOf(course, ids, [assignment], actor), actor },
        action,
        assignment,
      );
      for (const { id, error } of outcomes) if (error) logFailure(`${id}: ${basename(context.req.path)}`, error);
      return context.json<Outcomes>({ outcomes: outcomes.map((outcome) => viewOf(outcome, languageAskedIn(context))) });
    };

  routes.get("/", forTas, async (context) => {
    const assignment = presentAssignment(course, context.req.query("exercise"));
    return context.json(await overviewOf(assignment, membersSeenBy(course, context.get("staff"))));
  });
  routes.post(
    "/grade",
    act((batch) => gradeAll(batch, {}, SILENT)),
  );
  routes.post(
    "/reset",
    forTas,
    act((batch, { to = 1, skipLarge }, assignment) =>
      resetAll(batch, assignment, stepNumbered(assignment.exercise(), to).number, { skipLarge }, SILENT),
    ),
  );
  routes.post(
    "/restore",
    forTas,
    act((batch, { snapshot, snapshots, skipLarge }) => restoreAll(batch, snapshot, { skipLarge }, new Map(snapshots))),
  );
  routes.post("/restore/preview", forTas, async (context) => {
    const { ids, exercise } = await bodyOf(context, ACTION);
    const named = namedBy(course, context.get("staff"), ids);
    const attempts = attemptsOf(course, named, [assignmentNamed(course, exercise)], actorIn(context));
    const restores = (await foreseeRestores(attempts)).map(({ id, result }) => ({ id, snapshot: result }));
    return context.json<RestorePreview>({ restores });
  });

  routes.post("/export", async (context) => {
    const request = await bodyOf(context, {
      format: z.enum(EXPORT_FORMATS),
      counts: z.enum(COUNTS).optional(),
      exercise: z.string().optional(),
      grade: z.boolean().default(true),
      reason: REASON,
    });
    const { format } = request;
    const [id, warnings] = [randomUUID(), [] as Warning[]];
    const warn = (warning: Warning): void => {
      warnings.push(warning);
      log(`${warning.id}: export: ${warning.text}`);
    };
    const content = await exportClass({
      ...request,
      course,
      warn,
      language: languageAskedIn(context),
      actor: actorIn(context, request.reason),
    });
    warningsByExport.set(id, warnings);
    content.on("close", () => setTimeout(() => warningsByExport.delete(id), WARNINGS_KEPT_MS).unref());
    // These two are opened in Excel, which otherwise garbles names.
    const marked = format === "csv" || format === "logins" ? withByteOrderMark(content) : content;
    const headers = {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": `attachment; filename="${FILE_NAMES[format]}"`,
      "Lab-Export": id,
    };
    return context.body(Readable.toWeb(Readable.from(marked, { objectMode: false })) as ReadableStream, 200, headers);
  });
  routes.get("/export-warnings", (context) => {
    const warnings = warningsByExport.get(context.req.query("export") ?? "");
    if (!warnings) throw new InputError("The server knows of no such export.", "Export again.");
    return context.json<ExportWarnings>({ warnings });
  });
  return routes;
}
