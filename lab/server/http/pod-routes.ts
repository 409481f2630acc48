import { type Context, Hono } from "hono";
import { z } from "zod";
import { SILENT } from "../../../common/progress.js";
import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { lessonOf } from "../../../grader/exercise/lessons.js";
import { listFiles, readTextFile, saveTextFile } from "../../app/files.js";
import { gradeLearner } from "../../app/grade.js";
import { askHint } from "../../app/hint.js";
import type { Learner } from "../../app/learner.js";
import { listSnapshots } from "../../app/snapshots.js";
import type { Access } from "./access.js";
import type { FileList, FileView, HintView, LessonView, SnapshotList } from "./api.js";
import { bodyOf, type WebEnv } from "./body.js";
import { HttpError } from "./refusal.js";
import type { Site } from "./site.js";
import { languageFor, markdownView, progressView } from "./views.js";

export function podRoutes(site: Site, access: Access): Hono<WebEnv> {
  const routes = new Hono<WebEnv>();
  const learnerIn = (context: Context): Learner => site.learner(context.req.param("id") ?? "");
  const languageIn = (context: Context): string => languageFor(learnerIn(context), context.req.query("lang"));
  const numberOf = (context: Context, step: number | string): number =>
    stepNumbered(learnerIn(context).exercise, step).number;

  routes.use("/:id/*", async (context, next) => {
    await access.spend(access.requirePod(context.env.incoming, context.req.param("id")));
    return next();
  });
  routes.get("/:id/progress", (context) => context.json(progressView(learnerIn(context), languageIn(context))));
  routes.get("/:id/snapshots", (context) =>
    context.json<SnapshotList>({ snapshots: listSnapshots(learnerIn(context)) }),
  );
  routes.get("/:id/files", async (context) => context.json<FileList>({ files: await listFiles(learnerIn(context)) }));

  routes.get("/:id/lessons/:step", (context) => {
    const { exercise } = learnerIn(context);
    const step = context.req.param("step");
    const lesson = lessonOf(exercise, step === "0" ? 0 : numberOf(context, step), languageIn(context));
    return context.json<LessonView>({ html: markdownView(lesson) });
  });

  routes.post("/:id/grade", async (context) => {
    const { steps } = await bodyOf(context, { steps: z.array(z.int()).min(1).max(50).optional() });
    const numbers = steps?.map((step) => numberOf(context, step));
    await gradeLearner(learnerIn(context), { cause: "grade", steps: numbers, progress: SILENT });
    return context.json(progressView(learnerIn(context), languageIn(context)));
  });

  routes.post("/:id/hints", async (context) => {
    const { step } = await bodyOf(context, { step: z.int().optional() });
    const asked = step === undefined ? undefined : numberOf(context, step);
    const { text, ...hint } = await askHint(learnerIn(context), asked, languageIn(context), { progress: SILENT });
    return context.json<HintView>({ ...hint, html: markdownView(text) });
  });

  routes.get("/:id/file", async (context) => {
    const path = context.req.query("path") ?? "";
    const file = await readTextFile(learnerIn(context), path);
    if (!file) throw new HttpError(404, `There is no file ${path}.`, "Choose one from the tree, or make a new one.");
    return context.json<FileView>(file);
  });

  routes.put("/:id/file", async (context) => {
    const { text, version } = await bodyOf(context, { text: z.string(), version: z.hex().max(64).nullable() });
    const path = context.req.query("path") ?? "";
    const learner = learnerIn(context);
    await site.wake(learner);
    const saved = await saveTextFile(learner, path, text, version);
    if (!saved)
      throw new HttpError(
        409,
        `${path} has changed in the pod since you opened it.`,
        "Load that version, or overwrite it with yours.",
      );
    return context.json<FileView>(saved);
  });
  return routes;
}
