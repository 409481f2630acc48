// A regrade has two halves: grading everything again, which changes nothing, and applying that, which is one transaction.

import { InputError } from "../../common/errors.js";
import type { Progress } from "../../common/progress.js";
import { counted } from "../../common/text.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import type { Assignment } from "../model/assignment.js";
import { Attempt, attemptsOf } from "../model/attempt.js";
import type { Batch } from "../model/batch.js";
import { CLASS } from "../runtime/events.js";
import type { Policy, Records } from "../scoring/records.js";
import { countingIn, latestOf } from "../scoring/records.js";
import { verdictsAfterRegrade } from "../scoring/regrade.js";
import { score } from "../scoring/score.js";
import type { Actor } from "../store/audit-log.js";
import type { Draft } from "./draft.js";
import { draftOf } from "./draft.js";
import { prove } from "./proof.js";
import { moveOf, publish, VERSION_DIGITS } from "./publish.js";
import type { Kept, RegradePreview } from "./regrade-preview.js";
import { movedIn } from "./regrade-preview.js";
import type { Regraded } from "./regrade-work.js";
import { Regrader } from "./regrade-work.js";

export interface RegradePlan {
  /** What has changed in the folder, and is published with it. */
  draft?: Draft;
  exercise: Exercise;
  regrader: Regrader;
  byLearner: Map<string, Regraded[]>;
}

export async function planRegrade(
  assignment: Assignment,
  { progress, ...batch }: Pick<Batch, "onProgress" | "signal"> & { progress: Progress },
): Promise<RegradePlan> {
  const { course } = assignment;
  const draft = draftOf(assignment);
  if (draft)
    await prove(course.app, await course.engine(), draft, { progress, signal: batch.signal, background: true });
  const exercise = draft?.exercise ?? assignment.exercise();
  const regrader = new Regrader(assignment, exercise);
  return { draft, exercise, regrader, byLearner: await regrader.run(batch) };
}

function afterRegrade(records: Records, regraded: Regraded[]): Records {
  const outcomes = new Map(regraded.map(({ submission, outcome }) => [submission.id, outcome]));
  const submissions = countingIn(records).flatMap((submission) => {
    const verdicts = verdictsAfterRegrade(submission.verdicts, outcomes.get(submission.id) ?? submission.verdicts);
    return verdicts ? [{ ...submission, verdicts }] : [];
  });
  return { ...records, submissions };
}

function keptOf(id: string, after: Records, policy: Policy, regraded: Regraded[]): Kept[] {
  const counts: Kept["submissions"] = {};
  for (const { outcome } of regraded) if (typeof outcome === "string") counts[outcome] = (counts[outcome] ?? 0) + 1;
  const lost = regraded.flatMap(({ submission, outcome }) => (typeof outcome === "string" ? submission.id : []));
  if (lost.length === 0) return [];
  const without = score(
    { ...after, submissions: after.submissions.filter((each) => !lost.includes(each.id)) },
    policy,
  ).stepPoints;
  const steps = score(after, policy).stepPoints.flatMap((points, index) =>
    points > (without[index] ?? 0) ? index + 1 : [],
  );
  return [{ id, submissions: counts, steps }];
}

/** By the submissions, extensions and overrides of this moment. */
export function previewOf(
  assignment: Assignment,
  { draft, exercise, regrader, byLearner }: RegradePlan,
): RegradePreview {
  const recordsOf = assignment.ledger.read();
  const all = [...byLearner].map(([id, regraded]) => {
    const records = recordsOf(id);
    const after = afterRegrade(records, regraded);
    return {
      moves: moveOf(new Attempt(assignment, id), records, after, exercise.steps),
      kept: keptOf(id, after, assignment.policy(records, undefined, exercise.steps), regraded),
    };
  });
  return {
    exercise: assignment.name,
    version: exercise.digest,
    changes: draft?.changes ?? [],
    learners: [...byLearner.values()].filter(({ length }) => length > 0).length,
    submissions: [...byLearner.values()].flat().length,
    graded: regrader.reports.size,
    moves: all.flatMap(({ moves }) => moves),
    kept: all.flatMap(({ kept }) => kept),
  };
}

/** False, with nothing done, if a grade by an earlier version has arrived that the plan lacks. */
function replaceSubmissions(assignment: Assignment, { exercise, byLearner }: RegradePlan, actor: Actor): boolean {
  const { ledger, course } = assignment;
  const [recordsOf, version] = [ledger.read(), exercise.digest];
  if (assignment.exercise().digest !== version)
    throw new InputError(
      `Another version of ${assignment.name} was published meanwhile, so no points were changed.`,
      "Regrade again.",
    );
  const throughOf = (id: string): number =>
    byLearner.get(id)?.at(-1)?.submission.id ?? latestOf(recordsOf(id).adjustments, "regrade")?.through ?? 0;
  const isComplete = (id: string): boolean => {
    const counting = countingIn(recordsOf(id));
    const isReplaced = byLearner.get(id)?.some(({ submission }) => !counting.some((each) => each.id === submission.id));
    return !isReplaced && counting.every((each) => each.id <= throughOf(id) || each.version === version);
  };
  if (![...byLearner.keys()].every(isComplete)) return false;
  for (const [id, regraded] of byLearner) {
    for (const { submission, outcome } of regraded) {
      const { id: _id, verdicts: _verdicts, ...facts } = { ...submission, cause: "regrade" as const };
      const steps = verdictsAfterRegrade(ledger.reportOf(submission), outcome);
      if (steps)
        ledger.addSubmission(
          id,
          typeof outcome === "string" ? facts : { ...facts, version, gradedAt: course.now() },
          steps,
        );
    }
    if (ledger.lastReading(id)) assignment.decide(id, { kind: "regrade", through: throughOf(id), version }, actor);
  }
  return true;
}

/** Publishes the draft, and then replaces every submission in one step. Resolves to what it did. */
export async function applyRegrade(assignment: Assignment, plan: RegradePlan, actor: Actor): Promise<RegradePreview> {
  const { course, name } = assignment;
  const published = previewOf(assignment, plan);
  // First, or a busy class would never stop adding grades by the old version.
  if (plan.draft) await publish(assignment, plan.draft, actor);
  const moved = movedIn(published);
  const moves = moved.map(({ id, before, after }) => `${id} ${before} → ${after}`).join(", ") || "no points moved";
  const detail = `${counted(published.submissions, "submission")}, by version ${published.version.slice(0, VERSION_DIGITS)}: ${moves}`;
  const apply = (byLearner: RegradePlan["byLearner"]): boolean =>
    course.database.transaction(() => {
      if (!replaceSubmissions(assignment, { ...plan, byLearner }, actor)) return false;
      course.log.append(actor, { action: "regrade", exercise: name, learners: moved.map(({ id }) => id), detail });
      return true;
    });
  for (let { byLearner } = plan; !apply(byLearner); ) byLearner = await plan.regrader.run({});
  for (const { pod } of attemptsOf(course, [...plan.byLearner.keys()], [assignment]))
    course.app.events.publish(pod.key);
  course.app.events.publish(CLASS);
  return published;
}
