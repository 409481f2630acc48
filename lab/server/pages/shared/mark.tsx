import type { StepView } from "../../http/api.js";

type Standing = Pick<StepView, "status"> & { given?: boolean };

const MARKS = {
  pass: { sign: "✓", word: "passed" },
  fail: { sign: "✗", word: "failed" },
  todo: { sign: "·", word: "to do" },
  given: { sign: "»", word: "given" },
};

const kindOf = ({ status, given }: Standing) => (given && status === "pass" ? "given" : status);

export const wordFor = (standing: Standing): string => MARKS[kindOf(standing)].word;

export function Mark({ of }: { of: Standing }) {
  const kind = kindOf(of);
  return (
    <span class={`mark ${kind}`} role="img" aria-label={MARKS[kind].word} title={MARKS[kind].word}>
      {MARKS[kind].sign}
    </span>
  );
}
