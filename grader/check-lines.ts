// A check's lines in a report, from the outcomes of its assertions.
import { authored, say, sentences, type Text, t } from "../common/language/message.js";
import { printable } from "../common/text.js";
import { bounded, type Cut, cutMessage, cutTo, excerpt, MAX_SHOWN_CHARACTERS } from "./bounds.js";
import { advising, type Finding } from "./kinds/check.js";
import { adviceIn, type Check } from "./kinds/registry.js";
import type { CheckReport } from "./report/report.js";

/** An assertion that was not `reached` has no outcome. */
export interface Asserted {
  title: Text;
  reached: boolean;
  finding?: Finding;
}

/** One field of a line: its English, and what it says in any language. */
interface Field {
  english: string;
  wording: Text;
}

const asItIs = (wording: Text): Field => ({ english: say(wording), wording });
const fieldOf = (text: Text, cut: Cut): Field => ({ english: say(cut(say(text))), wording: bounded(text, cut) });

/** A plain string is the same in every language, so it is not stored twice. */
function wordingOf(fields: Record<string, Field | undefined>): CheckReport["wording"] {
  const worded = Object.entries(fields).flatMap(([name, field]) =>
    typeof field?.wording === "object" ? [[name, field.wording]] : [],
  );
  return Object.fromEntries(worded);
}

/** Expected values are short, so cutting far beyond their length never hides the first difference. */
function evidenceOf(finding: Finding): Record<"file" | "input" | "expected" | "actual" | "output", Field | undefined> {
  const safe = (text: Text | undefined, extra = 0): Field | undefined =>
    text === undefined ? undefined : fieldOf(text, cutTo(MAX_SHOWN_CHARACTERS + extra));
  const length = Math.min(say(finding.expected ?? "").length, 10 * MAX_SHOWN_CHARACTERS);
  const output = excerpt(finding.output ?? "");
  return {
    file: safe(finding.file),
    input: safe(finding.input),
    expected: safe(finding.expected, length),
    actual: safe(finding.actual, length),
    output: output ? asItIs(output) : undefined,
  };
}

/** The author's text that this ends in, if it does. */
function lastAuthored(text: Text | undefined): string | undefined {
  if (typeof text !== "object") return undefined;
  if ("sentences" in text) return lastAuthored(text.sentences.at(-1));
  return "authored" in text ? text.authored : undefined;
}

/** A script's message is the author's too, but it is no advice: it may quote a hidden input. */
function adviceTold(check: Check, { message }: Finding): string | undefined {
  const last = lastAuthored(message);
  return adviceIn(check).find((text) => text === last);
}

/** It ends in the advice of the whole check, unless it has some of its own. */
function messageOf(check: Check, finding: Finding): Field {
  const message = fieldOf(finding.message, cutMessage);
  const advice = !finding.needsNoAdvice && !adviceTold(check, finding) && advising(check.advice);
  if (!advice) return message;
  const advised = (cause: Text): Text =>
    message.english.includes("\n") ? t("{cause}\n\n{advice}", { cause, advice }) : sentences(cause, advice);
  return { english: printable(say(advised(message.english))), wording: advised(message.wording) };
}

export function openLines(check: Check, results: Asserted[]): CheckReport[] {
  return results.map(({ reached, finding, ...result }) => {
    const title = asItIs(result.title);
    const line = { id: check.id ?? check.kind, title: title.english };
    if (!finding) return { ...line, status: reached ? "pass" : "todo", wording: wordingOf({ title }) };
    const [message, evidence] = [messageOf(check, finding), evidenceOf(finding)];
    return {
      ...line,
      status: "fail",
      message: message.english,
      file: evidence.file?.english,
      line: finding.line,
      input: evidence.input?.english,
      expected: evidence.expected?.english,
      actual: evidence.actual?.english,
      output: evidence.output?.english,
      wording: wordingOf({ title, message, ...evidence }),
    };
  });
}

/** One line, with nothing that the check's inputs or the learner's code could have put there. */
export function hiddenLine(check: Check, results: Asserted[], ownFiles: string[]): CheckReport {
  const title = check.title === undefined ? t("A hidden check") : authored(check.title);
  const line = { id: check.id ?? check.kind, title: say(title), hidden: true } as const;
  const finding = results.find((each) => each.finding)?.finding;
  if (!finding)
    return { ...line, status: results.every(({ reached }) => reached) ? "pass" : "todo", wording: { title } };
  const advice = !finding.needsNoAdvice && advising(adviceTold(check, finding) ?? check.advice);
  const message = sentences(t("A hidden check fails."), finding.harmless, advice);
  const file = ownFiles.find((path) => path === finding.file);
  return { ...line, status: "fail", message: printable(say(message)), file, wording: { title, message } };
}
