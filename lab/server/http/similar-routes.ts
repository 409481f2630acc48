import { LRUCache } from "lru-cache";
import { type Assignment, assignmentNamed } from "../../model/assignment.js";
import type { Course } from "../../model/course.js";
import { pairNamed, SimilarityReport } from "../../similarity/report.js";
import type { Routes } from "./body.js";

/** A report holds a class's work in memory. */
const KEEPING = { max: 2, ttl: 30 * 60_000, ttlAutopurge: true, ignoreFetchAbort: true } as const;

/** The list reads everyone's work afresh, and a pair is shown from that reading. Requests at one time share it. */
export function addSimilarRoutes(routes: Routes, course: Course): void {
  const reports = new LRUCache<string, SimilarityReport, Assignment>({
    ...KEEPING,
    fetchMethod: (_name, _stale, { context }) => SimilarityReport.take(context),
  });
  routes.get("/", async (context) => {
    const assignment = assignmentNamed(course, context.req.query("exercise"));
    const report = await reports.forceFetch(assignment.name, { context: assignment, forceRefresh: true });
    return context.json(await report.findings());
  });
  routes.get("/pair", async (context) => {
    const { exercise, left = "", right = "" } = context.req.query();
    const assignment = assignmentNamed(course, exercise);
    const ids = pairNamed(assignment, [left, right].filter(Boolean));
    const report = await reports.forceFetch(assignment.name, { context: assignment });
    return context.json(await report.pair(ids));
  });
}
