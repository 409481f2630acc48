import { failureOf, type Status, type StepReport } from "../../../grader/report/report.js";
import { podIdPrefix } from "../../pods/home.js";
import type { Learner } from "../learner.js";
import { type Standing, standingOf } from "../standing.js";
import type { Classroom } from "./classroom.js";

export interface LearnerRow {
  id: string;
  name: string;
  /** `unknown`: the engine does not answer. */
  pod: "running" | "stopped" | "absent" | "unknown";
  flag?: string;
  revoked: boolean;
  /** Each step's latest result, and the points that it has ever earned. */
  steps: { id: string; number: number; status: Status; given: boolean; points: number }[];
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
  steps: { id: string; number: number; title: string }[];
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
export async function overviewOf(
  classroom: Classroom,
  standing: (learner: Learner) => Standing = standingOf,
): Promise<Overview> {
  const { exercise } = classroom;
  const running = await classroom
    .engine()
    .then((engine) => engine.list(podIdPrefix()))
    .catch(() => undefined);
  const results = classroom.members().map((member) => {
    const learner = classroom.learner(member.id);
    return { ...member, ...standing(learner), runs: running?.get(learner.pod.id) };
  });
  const learners = results.map(
    ({ id, name, flag, revokedAt, steps, stepPoints, points, current, since, gradedAt, runs }): LearnerRow => ({
      id,
      name,
      pod: running ? (runs === undefined ? "absent" : runs ? "running" : "stopped") : "unknown",
      flag: flag ?? undefined,
      revoked: revokedAt !== null,
      steps: steps.map(({ id, number, status, given }, index) => ({
        id,
        number,
        status,
        given,
        points: stepPoints[index] ?? 0,
      })),
      points,
      current,
      since,
      gradedAt,
    }),
  );
  return {
    exercise: exercise.name,
    steps: exercise.steps.map(({ id, number, title }) => ({ id, number, title })),
    learners,
    failures: commonFailures(results),
  };
}
