import type { StepView } from "../../server/http/api.js";
import { t } from "./words.js";

type Standing = Pick<StepView, "status"> & { given?: boolean };

const marks = () => ({
  pass: { sign: "✓", word: t("passed") },
  fail: { sign: "✗", word: t("failed") },
  todo: { sign: "·", word: t("to do") },
  given: { sign: "»", word: t("given") },
});

const kindOf = ({ status, given }: Standing) => (given && status === "pass" ? "given" : status);

export const wordFor = (standing: Standing): string => marks()[kindOf(standing)].word;

/** A sign that says what it means, to a screen reader and to the mouse. */
export function Glyph({ sign, meaning, ...attributes }: { sign: string; meaning: string; class?: string }) {
  return (
    <span {...attributes} role="img" aria-label={meaning} title={meaning}>
      {sign}
    </span>
  );
}

export function Mark({ of }: { of: Standing }) {
  const kind = kindOf(of);
  const { sign, word } = marks()[kind];
  return <Glyph class={`mark ${kind}`} sign={sign} meaning={word} />;
}
