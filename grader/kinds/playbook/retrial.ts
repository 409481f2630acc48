// Which failures of a playbook may be owed to the machines' being new, and how much of the check shows that.
import type { Retrial } from "../check.js";
import type { Fact } from "../facts/schema.js";
import type { PlaybookCheck, PlaybookRun } from "./schema.js";
import type { Task } from "./tasks.js";

/** These are faults of the workspace alone. */
const FAILS_ANYWHERE =
  /is undefined|has no attribute|No (filter|test) named|Syntax error in|Unsupported parameters|missing required arguments|Could not find or access/i;

export function mayFailByMachine(tasks: Task[]): boolean {
  const errors = tasks
    .filter(({ status }) => status === "failed")
    .map(({ message, items }) => [message, ...items.map(({ failure }) => failure?.message)].join("\n"));
  return errors.some((error) => !FAILS_ANYWHERE.test(error));
}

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
