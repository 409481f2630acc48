import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import type { Step } from "../../grader/exercise/schema.js";
import { grade } from "../../grader/grade.js";
import type { Report } from "../../grader/report/report.js";
import type { Engine, Progress } from "../engines/engine.js";
import type { Pod } from "../pods/pod.js";
import { recordReport } from "../pods/progress.js";
import { readWorkspace, takeSnapshot } from "../pods/workspace.js";
import { verdictCache } from "./verdict-cache.js";

/** More than this many for one grade spend longer starting than they save. */
const MAX_SANDBOXES = 3;

export interface GradeRequest {
  /** Step numbers. Default: all. */
  steps?: number[];
  /** Default: true. Fresh verdicts are stored either way. */
  cache?: boolean;
  plain?: boolean;
  sandboxes?: number;
  signal?: AbortSignal;
  progress: Progress;
}

export async function gradeWorkspace(
  engine: Engine,
  exercise: Exercise,
  workspace: Workspace,
  request: GradeRequest & { givenThrough?: number },
): Promise<Report> {
  const [image, capacity] = await Promise.all([
    engine.provideImage(exercise.packages, request.progress),
    request.sandboxes ?? engine.capacity(),
  ]);
  const cache = verdictCache(digestOf(workspace), exercise, image);
  const isAsked = ({ number }: Step): boolean => request.steps?.includes(number) ?? true;
  return grade({
    ...request,
    exercise,
    workspace,
    steps: exercise.steps.filter(isAsked),
    given: exercise.steps.slice(0, request.givenThrough ?? 0).map(({ id }) => id),
    sandboxes: Math.min(capacity, MAX_SANDBOXES),
    cache: request.plain ? undefined : request.cache === false ? { ...cache, get: () => undefined } : cache,
    openSandbox: () => {
      request.progress.detail("Grading…");
      return engine.openSandbox(image);
    },
  });
}

export async function gradePod(pod: Pod, request: GradeRequest): Promise<Report> {
  const engine = await pod.engine();
  const { workspace, before } = await pod.locked(async () => {
    await pod.state();
    const workspace = await readWorkspace(pod);
    await takeSnapshot(pod, workspace, "grade");
    pod.snapshots.prune();
    return { workspace, before: pod.record };
  });
  const report = await gradeWorkspace(engine, pod.exercise, workspace, {
    ...request,
    givenThrough: before.givenThrough,
  });
  // A reset or restore during the grade has made this report history.
  if (pod.record.generation === before.generation) recordReport(pod.progress, pod.exercise, report);
  return report;
}

/** Shows a restored workspace's progress at once, as far as its verdicts are known. */
export async function recallProgress(pod: Pod, workspace: Workspace): Promise<void> {
  const engine = await pod.engine();
  const { exercise } = pod;
  const image = await engine.findImage(exercise.packages);
  if (!image) return;
  const cache = verdictCache(digestOf(workspace), exercise, image);
  const steps = exercise.steps.filter(({ number }) => cache.get(number));
  const options = {
    exercise,
    workspace,
    steps,
    cache,
    sandboxes: 1,
    given: exercise.steps.slice(0, pod.record.givenThrough).map(({ id }) => id),
  };
  recordReport(pod.progress, exercise, await grade({ ...options, openSandbox: () => engine.openSandbox(image) }));
}
