import type { Step } from "../../grader/exercise/schema.js";
import type { CheckReport } from "../../grader/report/report.js";
import { causeOf } from "../../grader/report/wording.js";
import type { Assignment } from "../model/assignment.js";
import type { Member } from "../model/course.js";
import { countingIn } from "../scoring/records.js";
import { attemptsAt, OWN_CAUSES, type Spread, spreadOf } from "../scoring/tries.js";
import { commonFailures } from "./causes.js";

const MAX_CAUSES = 3;

/** How a step has gone, over the whole history of the class. */
export interface StepFigures extends Pick<Step, "id" | "number" | "title"> {
  /** How many learners have begun it in work that was graded, and how many have ever passed it. Given steps are neither. */
  tried: number;
  passed: number;
  /** Of those who passed it in a grade of their own. */
  attempts?: Spread;
  /** What learners met in their own grades, the commonest first. */
  causes: { message: string; learners: string[] }[];
}

export function stepFiguresOf(assignment: Assignment, members: Member[]): StepFigures[] {
  const { ledger } = assignment;
  const [ids, recordsOf] = [new Set(members.map(({ id }) => id)), ledger.read()];
  const records = [...ids].map(recordsOf);
  // A regrade decides who has passed, but it does not undo the tries that they made.
  const [counted, all] = [records.map(countingIn), records.map(({ submissions }) => submissions)];
  const failures = ledger.failures(OWN_CAUSES).filter(({ learner }) => ids.has(learner));
  return assignment.exercise().steps.map(({ id, number, title }) => {
    const verdicts = counted.map((own) => own.flatMap((each) => each.verdicts.filter((verdict) => verdict.id === id)));
    const met = failures
      .filter(({ stepId }) => stepId === id)
      .map(({ learner, failed }) => {
        const check: CheckReport = JSON.parse(failed);
        return { learner, step: number, message: check.message ?? "", cause: causeOf(check) };
      });
    return {
      id,
      number,
      title,
      tried: verdicts.filter((own) => own.some(({ status, given }) => status !== "todo" && !given)).length,
      passed: verdicts.filter((own) => own.some(({ status, given }) => status === "pass" && !given)).length,
      attempts: spreadOf(all.flatMap((own) => attemptsAt(id, own) ?? [])),
      causes: commonFailures(met)
        .slice(0, MAX_CAUSES)
        .map(({ message, learners }) => ({ message, learners })),
    };
  });
}
