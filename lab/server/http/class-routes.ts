import { Readable } from "node:stream";
import { type Context, Hono } from "hono";
import { z } from "zod";
import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { resetLearners, restoreLearners } from "../../app/class/actions.js";
import { forEachLearner, type Outcome } from "../../app/class/batch.js";
import type { Classroom } from "../../app/class/classroom.js";
import { EXPORT_FORMATS, type ExportFormat } from "../../app/class/export-formats.js";
import { exportClass } from "../../app/class/exports.js";
import { overviewOf } from "../../app/class/overview.js";
import { MAX_LEARNERS } from "../../app/class/roster.js";
import type { GradeQueue } from "../../app/scheduler.js";
import { SILENT } from "../../pods/lifecycle.js";
import { describeSaved, type Saved } from "../../pods/saved.js";
import type { Access } from "./access.js";
import type { ClassAction, Outcomes } from "./api.js";
import { bodyOf, type WebEnv } from "./body.js";

const FILE_NAMES: Record<ExportFormat, string> = {
  csv: "grades.csv",
  canvas: "canvas.csv",
  json: "grades.json",
  workspaces: "workspaces.tar.gz",
  logins: "logins.csv",
};

async function* withByteOrderMark(content: Readable): AsyncIterable<Buffer | string> {
  yield "\uFEFF";
  yield* content;
}

export function classRoutes(
  classroom: Classroom,
  queue: GradeQueue,
  access: Access,
  log: (text: string) => void,
): Hono<WebEnv> {
  const routes = new Hono<WebEnv>();
  const act =
    (work: (action: ClassAction) => Promise<Outcome<Saved | undefined>[]>) =>
    async (context: Context): Promise<Response> => {
      const shape = {
        ids: z.array(z.string()).min(1).max(MAX_LEARNERS),
        to: z.int().optional(),
        snapshot: z.string().optional(),
        skipLarge: z.boolean().optional(),
      };
      const action = await bodyOf(context, shape);
      const outcomes = await work({ ...action, ids: [...new Set(action.ids.map((name) => classroom.named(name).id))] });
      return context.json<Outcomes>({
        outcomes: outcomes.map(({ id, error, result }) => ({
          id,
          error,
          loss: result?.leftOut.length ? describeSaved(result) : undefined,
        })),
      });
    };

  routes.use((context, next) => {
    access.require(context.env.incoming, "instructor");
    return next();
  });
  routes.get("/", async (context) => context.json(await overviewOf(classroom)));
  // A few at a time, so that learners' own grades keep getting turns.
  routes.post(
    "/grade",
    act(({ ids }) =>
      forEachLearner(
        ids,
        async (id) => void (await queue.grade(classroom.podOf(id), { progress: SILENT })),
        undefined,
        queue.concurrency,
      ),
    ),
  );
  routes.post(
    "/reset",
    act(({ ids, to = 1, skipLarge }) =>
      resetLearners(classroom, ids, stepNumbered(classroom.exercise, to).number, { skipLarge }, SILENT),
    ),
  );
  routes.post(
    "/restore",
    act(({ ids, snapshot, skipLarge }) => restoreLearners(classroom, ids, snapshot, { skipLarge })),
  );

  routes.post("/export", async (context) => {
    const { format } = await bodyOf(context, { format: z.enum(EXPORT_FORMATS) });
    const content = exportClass(classroom, format, (id, problem) => log(`${id}: ${problem}`));
    // These two are opened in Excel, which otherwise garbles names.
    const marked = format === "csv" || format === "logins" ? withByteOrderMark(content) : content;
    const headers = {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": `attachment; filename="${FILE_NAMES[format]}"`,
    };
    return context.body(Readable.toWeb(Readable.from(marked, { objectMode: false })) as ReadableStream, 200, headers);
  });
  return routes;
}
