// Handed-in work is nobody's, so nothing is recorded.

import { SILENT } from "../../common/progress.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import type { HandIn } from "../../grader/hand-in/download.js";
import { readWithDraw } from "../../grader/hand-in/draw.js";
import { readSubmission } from "../../grader/hand-in/submission.js";
import type { Report } from "../../grader/report/report.js";
import { connect, type EngineChoice } from "../engines/connect.js";
import type { Batch, Outcome } from "../model/batch.js";
import { forEach } from "../model/batch.js";
import type { App } from "../runtime/app.js";
import { type GradeRequest, gradeInTurn } from "./grade.js";

/** `draw` is whose values the work says that it has. */
export type GradedHandIn = Outcome<Report> & { draw?: string };

export async function gradePath(
  app: App,
  path: string,
  exercise: Exercise,
  choice: EngineChoice,
  request: GradeRequest & { draw?: string },
): Promise<Report> {
  const work = await readWithDraw((each) => readSubmission(path, each), exercise, request.draw);
  return gradeInTurn(app, await connect(choice), path, work, request);
}

/** Only the hand-ins that are being graded are in memory. */
export async function gradeHandIns(
  app: App,
  handIns: HandIn[],
  exercise: Exercise,
  choice: EngineChoice,
  request: GradeRequest & Pick<Batch, "onProgress">,
): Promise<GradedHandIn[]> {
  const engine = await connect(choice);
  await engine.provideImage(exercise, request.progress);
  const inBatch = { ...request, progress: SILENT, background: true };
  const grade = async ({ name, read }: HandIn) => {
    const work = await readWithDraw(read, exercise);
    return { draw: work.exercise.draw?.name, result: await gradeInTurn(app, engine, name, work, inBatch) };
  };
  const outcomes = await forEach(handIns, request, grade, await app.scheduler.concurrency(engine));
  return outcomes.map(({ result, ...outcome }) => ({ ...outcome, ...result }));
}
