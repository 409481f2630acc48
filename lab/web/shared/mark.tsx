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

export function Mark({ of }: { of: Standing }) {
  const kind = kindOf(of);
  return (
    <span class={`mark ${kind}`} role="img" aria-label={marks()[kind].word} title={marks()[kind].word}>
      {marks()[kind].sign}
    </span>
  );
}
