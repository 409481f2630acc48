import { type Context, Hono } from "hono";
import { z } from "zod";
import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { lessonOf } from "../../../grader/exercise/lessons.js";
import type { Report } from "../../../grader/report/report.js";
import { askHint } from "../../app/hint.js";
import { listFiles, readTextFile, saveTextFile } from "../../pods/files.js";
import { SILENT } from "../../pods/lifecycle.js";
import type { Pod } from "../../pods/pod.js";
import type { Access } from "./access.js";
import type { FileList, FileView, HintView, LessonView, SnapshotList } from "./api.js";
import { bodyOf, type WebEnv } from "./body.js";
import { HttpError } from "./refusal.js";
import type { Site } from "./site.js";
import { languageFor, markdownView, progressView } from "./views.js";

export function podRoutes(site: Site, access: Access): Hono<WebEnv> {
  const routes = new Hono<WebEnv>();
  const podIn = (context: Context): Pod => site.podOf(context.req.param("id") ?? "");
  const languageIn = (context: Context): string => languageFor(podIn(context), context.req.query("lang"));
  const grade = (context: Context, steps?: number[]): Promise<Report> => {
    const pod = podIn(context);
    return site.queue.grade(pod, {
      steps: steps?.map((step) => stepNumbered(pod.exercise, step).number),
      progress: SILENT,
    });
  };

  routes.use("/:id/*", (context, next) => {
    access.spend(access.requirePod(context.env.incoming, context.req.param("id")));
    return next();
  });
  routes.get("/:id/progress", (context) => context.json(progressView(podIn(context), languageIn(context))));
  routes.get("/:id/snapshots", (context) => context.json<SnapshotList>({ snapshots: podIn(context).snapshots.list() }));
  routes.get("/:id/files", async (context) => context.json<FileList>({ files: await listFiles(podIn(context)) }));

  routes.get("/:id/lessons/:step", (context) => {
    const { exercise } = podIn(context);
    const step = context.req.param("step");
    const lesson = lessonOf(exercise, step === "0" ? 0 : stepNumbered(exercise, step).number, languageIn(context));
    return context.json<LessonView>({ html: markdownView(lesson) });
  });

  routes.post("/:id/grade", async (context) => {
    await grade(context, (await bodyOf(context, { steps: z.array(z.int()).min(1).max(50).optional() })).steps);
    return context.json(progressView(podIn(context), languageIn(context)));
  });

  routes.post("/:id/hints", async (context) => {
    const { step } = await bodyOf(context, { step: z.int().optional() });
    const { text, ...hint } = await askHint(podIn(context), step, languageIn(context), (steps) =>
      grade(context, steps),
    );
    return context.json<HintView>({ ...hint, html: markdownView(text) });
  });

  routes.get("/:id/file", async (context) => {
    const path = context.req.query("path") ?? "";
    const file = await readTextFile(podIn(context), path);
    if (!file) throw new HttpError(404, `There is no file ${path}.`, "Choose one from the tree, or make a new one.");
    return context.json<FileView>(file);
  });

  routes.put("/:id/file", async (context) => {
    const { text, version } = await bodyOf(context, { text: z.string(), version: z.hex().max(64).nullable() });
    const path = context.req.query("path") ?? "";
    const saved = await saveTextFile(await site.wake(context.req.param("id")), path, text, version);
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
