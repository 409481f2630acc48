// Under /api/class: step figures, a learner's history, and what the instructor decides about points.

import { type Context, Hono } from "hono";
import { z } from "zod";
import { comment, extend, override } from "../../course/adjust.js";
import { countAsOnTime } from "../../course/missed-deadlines.js";
import { stepFiguresOf } from "../../course/step-figures.js";
import { historyOf } from "../../grading/history.js";
import type { Stale } from "../../grading/up-to-date.js";
import { assignmentNamed } from "../../model/assignment.js";
import type { Outcome } from "../../model/batch.js";
import type { Course } from "../../model/course.js";
import { podNamed, presentAssignment, splitPodName } from "../../model/pod-names.js";
import { membersSeenBy, namedBy } from "../../people/access.js";
import { MAX_LEARNERS } from "../../people/roster/roster.js";
import type { Adjusted, HistoryView, StepsView } from "./api.js";
import { bodyOf, type WebEnv } from "./body.js";
import { actorIn, forTas, REASON } from "./staff.js";

const ADJUSTMENT = { exercise: z.string().optional(), reason: REASON };

function adjusted(context: Context, outcomes: Outcome<Stale | undefined>[] = []): Response {
  const warnings = outcomes.flatMap(({ name, result }) =>
    result ? [{ id: name, text: `The figures may be stale. ${result.reason}` }] : [],
  );
  return context.json<Adjusted>({ warnings });
}

export function courseRoutes(course: Course): Hono<WebEnv> {
  const routes = new Hono<WebEnv>();
  const idOf = (context: Context<WebEnv>, name: string): string =>
    namedBy(course, context.get("staff"), [name])[0] as string;

  routes.get("/steps", forTas, (context) => {
    const assignment = presentAssignment(course, context.req.query("exercise"));
    const members = membersSeenBy(course, context.get("staff"));
    return context.json<StepsView>({ steps: stepFiguresOf(assignment, members) });
  });
  routes.get("/history", forTas, (context) => {
    const name = context.req.query("pod") ?? "";
    namedBy(course, context.get("staff"), [splitPodName(course, name)?.member.id ?? name]);
    const attempt = podNamed(course, name, actorIn(context));
    return context.json<HistoryView>({ submissions: historyOf(attempt), adjustments: attempt.adjustments() });
  });

  routes.post("/extend", async (context) => {
    const { ids, due, exercise, reason } = await bodyOf(context, {
      ...ADJUSTMENT,
      ids: z.array(z.string()).min(1).max(MAX_LEARNERS),
      due: z.string().max(100).nullable(),
    });
    const named = namedBy(course, context.get("staff"), ids);
    return adjusted(context, await extend(assignmentNamed(course, exercise), named, due, actorIn(context, reason)));
  });
  routes.post("/settle", async (context) => {
    const { id, exercise, reason } = await bodyOf(context, { ...ADJUSTMENT, id: z.string() });
    const actor = actorIn(context, reason);
    return adjusted(context, await countAsOnTime(assignmentNamed(course, exercise), idOf(context, id), actor));
  });
  routes.post("/override", async (context) => {
    const { id, points, exercise, reason } = await bodyOf(context, {
      ...ADJUSTMENT,
      id: z.string(),
      points: z.number().nullable(),
    });
    override(assignmentNamed(course, exercise), idOf(context, id), points, actorIn(context, reason));
    return adjusted(context);
  });
  routes.post("/comment", async (context) => {
    const { id, text, exercise, reason } = await bodyOf(context, { ...ADJUSTMENT, id: z.string(), text: z.string() });
    comment(assignmentNamed(course, exercise), idOf(context, id), text, actorIn(context, reason));
    return adjusted(context);
  });
  return routes;
}
