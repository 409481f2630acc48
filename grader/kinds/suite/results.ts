// What a test runner's report says, and how that compares with the solution's. No sandbox is here.
import { groupBy } from "../../../common/groups.js";

export interface TestResult {
  /** With its groups, and so the same in every run. */
  id: string;
  name: string;
  status: "passed" | "failed" | "skipped";
  /** What the runner printed of it. */
  output: string;
}

export interface Comparison {
  /** Of the tests that the solution passes. */
  passed: number;
  total: number;
  /** The first of those that does not pass. It has no `result` if it never ran. */
  first?: { name: string; result?: TestResult };
  /** A failure that the solution's report has no line for, such as that of loading the tests. */
  stray?: TestResult;
}

/** Lines with one id are one test, which passes only if none of them is missing and all pass. */
export function compare(solution: Omit<TestResult, "output">[], work: TestResult[]): Comparison {
  const [wanted, found] = [groupBy(solution, ({ id }) => id), groupBy(work, ({ id }) => id)];
  const required = [...wanted].filter(([, lines]) => lines.every(({ status }) => status === "passed"));
  const unmet = required.flatMap(([id, lines]) => {
    const own = found.get(id) ?? [];
    const result = own.find(({ status }) => status === "failed") ?? own.find(({ status }) => status === "skipped");
    return result || own.length < lines.length ? [{ name: lines[0]?.name ?? id, result }] : [];
  });
  return {
    passed: required.length - unmet.length,
    total: required.length,
    first: unmet.find(({ result }) => result?.status === "failed") ?? unmet[0],
    stray: work.find(({ id, status }) => status === "failed" && !wanted.has(id)),
  };
}
