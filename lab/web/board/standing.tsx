import { timeIn } from "../shared/time.js";
import type { Learner } from "./learner.js";

/** A learner's points, and what lateness and staff have done to them. */
export function Standing({ learner, possible, zone }: { learner: Learner; possible: number; zone?: string }) {
  const { points, overridden, latePenalty, extended, due, comment } = learner;
  const facts = [
    `${points} of ${possible} points${overridden ? ", as overridden" : ""}`,
    latePenalty > 0 && !overridden && `being late cost ${latePenalty}`,
    extended && due && `extended to ${timeIn(zone, due)}`,
  ];
  return (
    <>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      {comment && (
        <p class="card cause">
          <b>Comment:</b> {comment}
        </p>
      )}
    </>
  );
}
