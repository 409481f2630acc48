import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { type Context, Hono } from "hono";
import { z } from "zod";
import { InputError, problemOf } from "../../../common/errors.js";
import { SILENT } from "../../../common/progress.js";
import { stepNumbered } from "../../../grader/exercise/exercise.js";
import type { Report } from "../../../grader/report/report.js";
import { gradeLearners, resetLearners, restoreLearners } from "../../app/class/actions.js";
import type { Batch, Outcome } from "../../app/class/batch.js";
import type { Classroom } from "../../app/class/classroom.js";
import { exportClass, type Warning } from "../../app/class/export.js";
import { EXPORT_FORMATS, type ExportFormat } from "../../app/class/export-formats.js";
import { overviewOf } from "../../app/class/overview.js";
import { MAX_LEARNERS } from "../../app/class/roster.js";
import { COUNTS } from "../../app/points.js";
import type { Restored } from "../../app/restore.js";
import type { Saved } from "../../pods/save.js";
import { describeSaved } from "../../terminal/saved.js";
import { log, logFailure } from "../log.js";
import type { Access } from "./access.js";
import type { ClassAction, ExportWarnings, Outcomes } from "./api.js";
import { bodyOf, type WebEnv } from "./body.js";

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
  to: z.int().optional(),
  snapshot: z.string().optional(),
  skipLarge: z.boolean().optional(),
};

type Result = Report | Saved | Restored;

async function* withByteOrderMark(content: Readable): AsyncIterable<Buffer | string> {
  yield "\uFEFF";
  yield* content;
}

function viewOf({ id, error, result }: Outcome<Result>): Outcomes["outcomes"][number] {
  return {
    id,
    error: error && { ...problemOf(error), exitCode: error.exitCode },
    loss: result && "leftOut" in result && result.leftOut.length > 0 ? describeSaved(result) : undefined,
    restored: result && "restored" in result ? result.restored.id : undefined,
  };
}

export function classRoutes(classroom: Classroom, access: Access): Hono<WebEnv> {
  const routes = new Hono<WebEnv>();
  const warningsByExport = new Map<string, Warning[]>();
  const act = (path: string, work: (batch: Batch, action: ClassAction) => Promise<Outcome<Result>[]>): void => {
    routes.post(path, async (context: Context) => {
      const action = await bodyOf(context, ACTION);
      const ids = [...new Set(action.ids.map((name) => classroom.named(name).id))];
      const outcomes = await work({ classroom, ids }, action);
      for (const { id, error } of outcomes) if (error) logFailure(`${id}: ${path.slice(1)}`, error);
      return context.json<Outcomes>({ outcomes: outcomes.map(viewOf) });
    });
  };

  routes.use((context, next) => {
    access.require(context.env.incoming, "instructor");
    return next();
  });
  routes.get("/", async (context) => context.json(await overviewOf(classroom)));
  act("/grade", (batch) => gradeLearners(batch, {}, SILENT));
  act("/reset", (batch, { to = 1, skipLarge }) =>
    resetLearners(batch, stepNumbered(classroom.exercise, to).number, { skipLarge }, SILENT),
  );
  act("/restore", (batch, { snapshot, skipLarge }) => restoreLearners(batch, snapshot, { skipLarge }));

  routes.post("/export", async (context) => {
    const request = await bodyOf(context, {
      format: z.enum(EXPORT_FORMATS),
      counts: z.enum(COUNTS).default("best"),
      grade: z.boolean().default(true),
    });
    const { format } = request;
    const [id, warnings] = [randomUUID(), [] as Warning[]];
    const warn = (warning: Warning): void => {
      warnings.push(warning);
      log(`${warning.id}: export: ${warning.text}`);
    };
    const content = await exportClass({ ...request, classroom, warn });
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
