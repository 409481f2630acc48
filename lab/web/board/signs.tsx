import { SIGNS, type Signed, signsOf } from "../../scoring/signs.js";
import { Glyph } from "../shared/mark.js";

export function Signs({ of }: { of: Signed }) {
  return signsOf(of).map((each) => <Sign key={each.sign} of={each} />);
}

const Sign = ({ of: { sign, kind, meaning } }: { of: (typeof SIGNS)[number] }) => (
  <Glyph class={`sign ${kind}`} sign={sign} meaning={meaning} />
);

/** Explains those that any of the marks has. */
export function SignLegend({ marks }: { marks: Signed[] }) {
  return SIGNS.filter(({ holds }) => marks.some(holds)).map((each) => (
    <span key={each.sign}>
      <Sign of={each} /> {each.meaning}
    </span>
  ));
}
