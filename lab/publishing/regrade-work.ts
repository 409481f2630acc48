// Grading a class's stored work again. Nothing is recorded here.

import pLimit from "p-limit";
import { asLabError, InputError, SystemError } from "../../common/errors.js";
import { SILENT } from "../../common/progress.js";
import { digestOf } from "../../common/workspace/workspace.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import { drawn, scaffoldOf } from "../../grader/exercise/exercise.js";
import type { StepReport } from "../../grader/report/report.js";
import { gradeWork } from "../grading/grade.js";
import type { Assignment } from "../model/assignment.js";
import type { Attempt } from "../model/attempt.js";
import { everyAttempt } from "../model/attempt.js";
import type { Batch } from "../model/batch.js";
import type { Submission } from "../scoring/records.js";
import { countingIn, UNKNOWN_WORK } from "../scoring/records.js";
import type { Loss } from "../scoring/regrade.js";
import { openForGrading } from "../workspace/snapshots.js";

export interface Regraded {
  submission: Submission;
  /** Its new verdicts, or why it has none. */
  outcome: StepReport[] | Loss;
}

/** Remembers each content's report, so that a second round grades only what has arrived since the first. */
export class Regrader {
  /** By the content that was graded, and by the learner and the content that was stored. */
  readonly reports = new Map<string, Promise<StepReport[]>>();
  private readonly outcomes = new Map<string, StepReport[] | Loss>();

  constructor(
    private readonly assignment: Assignment,
    private readonly exercise: Exercise,
  ) {}

  /** Every submission that counts, on all steps, by learner. The first failure ends it. */
  async run({ onProgress, signal: asked }: Pick<Batch, "onProgress" | "signal">): Promise<Map<string, Regraded[]>> {
    const { course, ledger } = this.assignment;
    const failure = new AbortController();
    const signal = AbortSignal.any([failure.signal, ...(asked ? [asked] : [])]);
    const recordsOf = ledger.read();
    // Those who were removed from the class too, since they may come back.
    const counting = everyAttempt(course, [this.assignment]).map((attempt) => ({
      attempt,
      all: countingIn(recordsOf(attempt.id)),
    }));
    const pieces = counting.flatMap(({ attempt, all }) =>
      [...new Set(all.map(({ digest }) => digest))].map((digest) => ({
        attempt,
        digest,
        own: all.filter((each) => each.digest === digest),
      })),
    );
    let done = 0;
    await pLimit(await course.app.scheduler.concurrency(await course.engine())).map(
      pieces,
      async ({ attempt, digest, own }) => {
        const key = `${attempt.id} ${digest}`;
        try {
          if (!signal.aborted && !this.outcomes.has(key))
            this.outcomes.set(key, await this.regrade(attempt, own, signal));
          onProgress?.(++done, pieces.length);
        } catch (error) {
          const { message, fix } = asLabError(error);
          failure.abort(
            new SystemError(
              `The work of ${attempt.id} could not be graded, so no points were changed. ${message}`,
              fix,
              { cause: error },
            ),
          );
        }
      },
    );
    signal.throwIfAborted();
    const regraded = (id: string, submission: Submission): Regraded => ({
      submission,
      outcome: this.outcomes.get(`${id} ${submission.digest}`) as Regraded["outcome"],
    });
    return new Map(counting.map(({ attempt: { id }, all }) => [id, all.map((submission) => regraded(id, submission))]));
  }

  /** For a learner's submissions of one content. */
  private async regrade(attempt: Attempt, own: Submission[], signal: AbortSignal): Promise<StepReport[] | Loss> {
    const exercise = drawn(this.exercise, attempt.draw());
    if (own[0]?.digest === UNKNOWN_WORK) return "import";
    const snapshot = attempt.snapshots.list().findLast(({ digest }) => digest === own[0]?.digest);
    if (!snapshot && own.some((each) => each.snapshot))
      return attempt.snapshots.wasDamaged(own[0]?.digest ?? "") ? "damaged" : "gone";
    const workspace = snapshot
      ? await openForGrading(attempt, snapshot, exercise).catch((error) =>
          error instanceof InputError ? undefined : Promise.reject(error),
        )
      : scaffoldOf(exercise);
    if (!workspace) return "damaged";
    const [work, engine] = [{ workspace, digest: digestOf(workspace) }, await attempt.course.engine()];
    const turn = { progress: SILENT, signal, background: true };
    const once = async (): Promise<StepReport[]> => {
      const graded = (sandboxes: () => number) => gradeWork(engine, exercise, work, turn, sandboxes);
      return (await attempt.app.scheduler.grade(`regrade ${work.digest}`, engine, turn, graded)).steps;
    };
    const passed = own.flatMap(({ verdicts }) =>
      verdicts.flatMap(({ id, status, points }) => (status === "pass" || points ? id : [])),
    );
    // A time-out on a busy machine must not cost a point. Every other verdict comes from the cache the second time.
    const twice = (steps: StepReport[]) =>
      steps.some(({ id, status }) => status === "fail" && passed.includes(id)) ? once() : steps;
    const key = `${work.digest} ${exercise.draw?.name}`;
    if (!this.reports.has(key)) this.reports.set(key, once().then(twice));
    return this.reports.get(key) as Promise<StepReport[]>;
  }
}
