// Why work does not pass a suite, in words.
import { list, sentences, type Text, t } from "../../../common/language/message.js";
import { oneLine, shorten } from "../../../common/text.js";
import { explainLimit } from "../../sandbox/limits.js";
import type { Run } from "../../sandbox/remote.js";
import { placeIn } from "../blame.js";
import { type CheckContext, type Finding, wasStopped, YOUR_CODE } from "../check.js";
import { exitFinding, workExits } from "../program/exits.js";
import { inputFinding } from "../program/input.js";
import { outputOf, type Program, type ProgramRun } from "../program/run.js";
import { type Comparison, hasTimedOut } from "./results.js";
import type { SuiteRun, Unfinished } from "./run-tests.js";

const MAX_NAME_LENGTH = 200;
const MAX_OTHERS_NAMED = 3;

export const named = (name: string): string => `"${shorten(oneLine(name), MAX_NAME_LENGTH)}"`;

const theTest = (name: string): Text => t("The test {test}", { test: named(name) });

function stopCause(what: Text, { stopped, limits, machine }: Run): Finding | undefined {
  if (!stopped) return undefined;
  const limit = explainLimit(stopped, limits);
  return {
    message: wasStopped(what, limit, machine),
    harmless: wasStopped(YOUR_CODE, limit, machine),
    needsNoAdvice: true,
    transient: true,
  };
}

function exitCause(context: CheckContext, check: Program, { notes }: ProgramRun): Finding | undefined {
  const exit = workExits(context, check, notes.exits)[0];
  return exit && exitFinding(exit.frame);
}

export function unfinishedCause(context: CheckContext, check: Program, all: Unfinished[]): Finding {
  const [{ test, run }, ...others] = all as [Unfinished, ...Unfinished[]];
  const neverEnded = t("The test {test} never came to an end.", { test: named(test.name) });
  const exit = exitCause(context, check, run);
  const cause = stopCause(theTest(test.name), run) ?? {
    ...exit,
    message: sentences(neverEnded, exit?.message ?? t("Look for an exit, a crash, or a wait that nothing ends.")),
  };
  const names = others.slice(0, MAX_OTHERS_NAMED).map((each) => named(each.test.name));
  const more = others.length > names.length ? [t("{count} more", { count: others.length - names.length })] : [];
  const rest = others.length > 0 && t("{tests} did not end either.", { tests: list([...names, ...more]) });
  return { ...cause, message: sentences(cause.message, rest) };
}

export function causeOf(
  context: CheckContext,
  check: Program,
  comparison: Comparison,
  { run, results, problem }: SuiteRun,
): Finding {
  const { first, missing, stray, around } = comparison;
  const showing = (message: Text, output: string): Finding => ({ ...placeIn(context, check, output), message, output });
  // A runner without a hook does not say which test is running, but its report shows how far it has come.
  const isNamed = missing !== undefined && results.length > 0 && run.notes.begun.length === 0;
  const stop = stopCause(isNamed ? theTest(missing) : (check.tests[0] ?? YOUR_CODE), run);
  // pytest holds back what a test prints, so a loop that prints stops the run only when the failure is shown.
  const failure = first?.result?.status === "failed" && t("The test {test} fails.", { test: named(first.name) });
  if (stop) return { ...stop, message: sentences(stop.message, failure) };
  if (!first) {
    if (!around) return { message: t("Every test passes, but something fails around them, as when cleaning up.") };
    const { name, output } = around;
    return showing(
      t("{group} fails outside its tests, as when cleaning up after them.", { group: named(name) }),
      output,
    );
  }
  const { name, result } = first;
  const test = named(name);
  if (result && hasTimedOut(result)) return showing(t("The test {test} ran out of time.", { test }), result.output);
  if (result?.status === "failed")
    return (
      inputFinding(context, check, result.output, true) ?? showing(t("The test {test} fails.", { test }), result.output)
    );
  if (result) return showing(t("The test {test} was skipped, which earns nothing.", { test }), result.output);
  const known = exitCause(context, check, run) ?? inputFinding(context, check, stray?.output ?? outputOf(run));
  if (known) return known;
  if (stray) return showing(t("An error kept the tests from running."), stray.output);
  const what = problem ? t("The tests {problem}.", { problem }) : t("The test {test} never ran.", { test });
  return showing(sentences(what, t("Look for an exit, or an error while your code loads.")), outputOf(run));
}
