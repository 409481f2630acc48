import type { MissedDeadline } from "../../scoring/score.js";
import { timeIn } from "../shared/time.js";
import { labelOf, type Person } from "./learner.js";
import type { Outcomes } from "./outcomes.js";

interface Props {
  person: Person;
  exercise: string;
  doubt: MissedDeadline;
  zone?: string;
  /** Absent for someone who may not settle it. */
  outcomes?: Outcomes;
}

export function DoubtNotice({ person, exercise, doubt: { deadline, savedAt }, zone, outcomes }: Props) {
  const whose = `${labelOf(person)}, ${exercise}`;
  return (
    <div class="notice doubt">
      <p>
        <b>{whose}: the time of the work is uncertain.</b> Nothing was saved at the deadline of {timeIn(zone, deadline)}
        , as when the server is down. The work may have been done by then, but counts as of{" "}
        {timeIn(zone, savedAt, "medium")}, when it was first seen.
      </p>
      {outcomes && (
        <button
          type="button"
          title={`Extends the due time to ${timeIn(zone, savedAt, "medium")}`}
          aria-label={`Count it as on time: ${whose}`}
          onClick={() => outcomes.settle(person, exercise)}
        >
          Count it as on time
        </button>
      )}
    </div>
  );
}
