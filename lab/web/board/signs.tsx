import { SIGNS, type Signed, signsOf } from "../../scoring/signs.js";

function Sign({ sign, kind, meaning }: (typeof SIGNS)[number]) {
  return (
    <span class={`sign ${kind}`} role="img" aria-label={meaning} title={meaning}>
      {sign}
    </span>
  );
}

export function Signs({ of }: { of: Signed }) {
  return (
    <>
      {signsOf(of).map((each) => (
        <Sign key={each.sign} {...each} />
      ))}
    </>
  );
}

/** Explains those that any of the marks has. */
export function SignLegend({ marks }: { marks: Signed[] }) {
  return (
    <>
      {SIGNS.filter(({ holds }) => marks.some(holds)).map((each) => (
        <span key={each.sign}>
          <Sign {...each} /> {each.meaning}
        </span>
      ))}
    </>
  );
}
