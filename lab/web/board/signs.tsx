import { SIGNS, type Signed } from "../../scoring/signs.js";
import { Glyph } from "../shared/mark.js";

/** A cell of the gradebook has `given`, and a learner's row has `steps`. */
type Result = Signed & { given?: number[]; steps?: { given: boolean }[] };

const hasGiven = ({ given, steps }: Result): boolean => Boolean(given ?? steps?.some((step) => step.given));

const ALL = [...SIGNS, { sign: "G", kind: "given", meaning: "given steps earn no points", holds: hasGiven }];

const glyphOf = ({ sign, kind, meaning }: (typeof ALL)[number]) => (
  <Glyph key={sign} class={`sign ${kind}`} sign={sign} meaning={meaning} />
);

/** With `only`, that kind of sign alone. */
export function Signs({ of, only }: { of: Result; only?: string }) {
  return ALL.filter(({ kind, holds }) => kind === (only ?? kind) && holds(of)).map(glyphOf);
}

/** Explains those that any of the marks has. */
export function SignLegend({ marks }: { marks: Result[] }) {
  return ALL.filter(({ holds }) => marks.some(holds)).map((each) => (
    <span key={each.sign}>
      {glyphOf(each)} {each.meaning}
    </span>
  ));
}
