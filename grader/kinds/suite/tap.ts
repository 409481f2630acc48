import { type EventLog, Parser, type Result as TestPoint } from "tap-parser";
import { stringify } from "yaml";
import type { TestResult } from "./results.js";

/** As `bats --timing` adds it. */
const DURATION = / in \d+ms$/;
/** A subtest's heading, and the totals that the parser itself adds. */
const NO_MESSAGE = /^# (Subtest\b|test count\(|failed \d+ (of \d+ )?tests?$|(todo|skip): \d+$)/m;

/** Node's runner has the message in `error`, among much that says nothing to a learner. */
function outputOf({ diag, skip, todo }: TestPoint): string {
  if (typeof diag?.error === "string") return [diag.error, diag.stack].filter(Boolean).join("\n");
  return [skip, todo].find((reason) => typeof reason === "string") ?? (diag ? stringify(diag) : "");
}

/** Subtests come before the line of their parent. A comment is about the failure before it, or else the next test. */
function resultsIn(events: EventLog): TestResult[] {
  const results: TestResult[] = [];
  let subtests: TestResult[] = [];
  let next = { output: "" };
  let subject = next;
  for (const [type, value] of events) {
    if (type === "child") subtests = resultsIn(value);
    if (type === "comment" && !NO_MESSAGE.test(value)) subject.output += value.replace(/^# ?/, "");
    if (type !== "assert") continue;
    const point: TestPoint = value;
    const name = point.name.replace(DURATION, "");
    const status = point.skip || point.todo ? "skipped" : point.ok ? "passed" : "failed";
    const own = outputOf(point);
    const result: TestResult = { id: name, name, status, output: `${next.output}${own && `${own}\n`}` };
    for (const each of subtests) results.push({ ...each, id: `${name}\n${each.id}` });
    if (point.diag?.type !== "suite" || subtests.length === 0) results.push(result);
    [subtests, next] = [[], { output: "" }];
    // A diagnostic block is the whole story, and what follows it sums the run up.
    subject = status === "failed" && !point.diag ? result : next;
  }
  return results;
}

export function readTap(text: string): TestResult[] {
  return resultsIn(Parser.parse(text.replaceAll("\r\n", "\n")));
}
