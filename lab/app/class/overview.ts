import { failureOf, pointsFor, type Status, type StepReport } from "../../../grader/report/report.js";
import { podIdPrefix } from "../../pods/home.js";
import { currentStep, readProgress } from "../../pods/progress.js";
import type { Classroom } from "./classroom.js";

export interface LearnerRow {
  id: string;
  name: string;
  /** `unknown`: the engine does not answer. */
  pod: "running" | "stopped" | "absent" | "unknown";
  flag?: string;
  steps: { number: number; status: Status; given: boolean }[];
  points: number;
  current?: number;
  /** When the current step became the current one. */
  since: string;
  gradedAt?: string;
}

export interface CommonFailure {
  step: number;
  message: string;
  learners: string[];
}

export interface Overview {
  exercise: string;
  steps: { number: number; title: string }[];
  learners: LearnerRow[];
  /** The commonest first. */
  failures: CommonFailure[];
}

/** Messages of one cause differ only in the values that they quote. */
const causeOf = (message: string): string => message.replace(/"[^"]*"|\/tmp\/\S+|\d+/g, "");

function commonFailures(results: { id: string; steps: StepReport[] }[]): CommonFailure[] {
  const groups = new Map<string, CommonFailure>();
  for (const { id, steps } of results) {
    for (const step of steps) {
      const message = step.blockedBy ? undefined : failureOf(step)?.message;
      if (!message) continue;
      const key = `${step.number} ${causeOf(message)}`;
      if (!groups.has(key)) groups.set(key, { step: step.number, message, learners: [] });
      groups.get(key)?.learners.push(id);
    }
  }
  return [...groups.values()].sort(
    (left, right) => right.learners.length - left.learners.length || left.step - right.step,
  );
}

/** Results are in the database, so they can be read even while the engine is down. */
export async function overviewOf(classroom: Classroom): Promise<Overview> {
  const { exercise } = classroom;
  const running = await classroom
    .engine()
    .then((engine) => engine.list(podIdPrefix()))
    .catch(() => undefined);
  const results = classroom.learners().map((learner) => {
    const pod = classroom.podOf(learner.id);
    return { ...learner, ...readProgress(pod.progress, exercise), running: running?.get(pod.id) };
  });
  const learners = results.map(
    ({ id, name, flag, steps, since, gradedAt, running: runs }): LearnerRow => ({
      id,
      name,
      pod: running ? (runs === undefined ? "absent" : runs ? "running" : "stopped") : "unknown",
      flag: flag ?? undefined,
      steps: steps.map(({ number, status, given }) => ({ number, status, given })),
      points: steps.reduce((sum, step) => sum + pointsFor(step), 0),
      current: currentStep(steps)?.number,
      since,
      gradedAt,
    }),
  );
  return {
    exercise: exercise.name,
    steps: exercise.steps.map(({ number, title }) => ({ number, title })),
    learners,
    failures: commonFailures(results),
  };
}
