import type { MissedDeadline } from "../../scoring/score.js";
import type { Adjusted } from "../../server/http/api.js";
import { Button } from "../shared/controls.js";
import { request } from "../shared/http.js";
import { timeIn } from "../shared/time.js";
import { useBoard } from "./context.js";
import { labelOf, type Person } from "./learner.js";
import { adjusted, type Job } from "./outcomes.js";

interface Props {
  person: Person;
  exercise: string;
  uncertain: MissedDeadline;
}

export function UncertainNotice({ person, exercise, uncertain }: Props) {
  const { isInstructor, zone, outcomes } = useBoard();
  const whose = `${labelOf(person)}, ${exercise}`;
  const [deadline, savedAt] = [timeIn(zone, uncertain.deadline), timeIn(zone, uncertain.savedAt, "medium")];
  const settle = async (): Promise<Job> => {
    const answer = await request<Adjusted>("POST", "/api/class/settle", { id: person.id, exercise });
    return adjusted(`Extend: done for ${labelOf(person)}, in ${exercise}.`, answer);
  };
  return (
    <div class="notice uncertain-time row wrap">
      <p>
        <b>{whose}: the time of the work is uncertain.</b> Nothing was saved at the deadline of {deadline}, as when the
        server is down. The work may have been done by then, but counts as of {savedAt}, when it was first seen.
      </p>
      {isInstructor && (
        <Button
          text="Count it as on time"
          title={`Extends the due time to ${savedAt}`}
          aria-label={`Count it as on time: ${whose}`}
          onClick={() => outcomes.track("Extend", labelOf(person), settle())}
        />
      )}
    </div>
  );
}
