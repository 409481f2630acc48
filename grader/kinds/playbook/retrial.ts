// Which failures of a playbook may be owed to the machines' being new, and how much of the check shows that.
import type { Retrial } from "../check.js";
import type { Fact } from "../facts/schema.js";
import type { PlaybookCheck, PlaybookRun } from "./schema.js";
import type { Task } from "./tasks.js";

/** "Could not find or access" is of a file in the workspace. */
const LACKS_SOMETHING =
  /not (be )?found|not find(?! or access)|not exist|no such|no package|failed to look up|connection refused/i;

/** A try on a copy takes longer than the grade, so only a task that missed something on its machine gets one. */
export const lacksSomething = (tasks: Task[]): boolean =>
  tasks.some(({ status, message, stderr }) => status === "failed" && LACKS_SOMETHING.test(`${message} ${stderr}`));

/**
 * Only the first run meets new machines. It is tried again as far as its exit code, or the one fact that failed:
 * on machines where the playbook has run before, it rightly changes less.
 */
export function retrialOf(check: PlaybookCheck, spec: PlaybookRun, fact?: Fact): Retrial | undefined {
  if (spec !== check.runs[0]) return undefined;
  const { handlers, changes, output, ...run } = spec;
  const shortened: PlaybookCheck = { ...check, runs: [{ ...run, facts: fact ? [fact] : [], idempotent: false }] };
  return { check: shortened, fact };
}
