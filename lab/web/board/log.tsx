import "./staff.css";
import { useState } from "preact/hooks";
import type { LogView } from "../../server/http/api.js";
import { Problem } from "../shared/problem.js";
import { useFetched } from "../shared/requests.js";
import { timeIn } from "../shared/time.js";
import { Headings } from "./headings.js";
import { some } from "./learner.js";

export function Log({ zone }: { zone?: string }) {
  const [asked, setAsked] = useState({ name: "" });
  const query = asked.name && `?${new URLSearchParams(asked)}`;
  const { value, error } = useFetched<LogView>(`/api/class/log${query}`, asked);
  const show = (event: SubmitEvent): void => {
    event.preventDefault();
    setAsked({ name: String(new FormData(event.currentTarget as HTMLFormElement).get("name")).trim() });
  };
  return (
    <section class="ledger staff-log" aria-label="Log">
      <form class="row" onSubmit={show}>
        <input name="name" type="search" aria-label="A learner's or a TA's id" placeholder="A learner's or a TA's id" />
        <button type="submit">Show the latest</button>
        <p class="muted grow">
          {value?.total === 0 && "The log has no such entries."}
          {value &&
            value.total > value.entries.length &&
            `These are the latest ${value.entries.length} of ${value.total}. Filter by learner or exercise to see earlier ones.`}
        </p>
      </form>
      <Problem text={error} />
      <table>
        <Headings of={[zone ? `When (${zone})` : "When", "Who", "What", "Exercise", "For whom", "Why"]} />
        <tbody>
          {value?.entries.map(({ at, actor, action, exercise, learners, detail, reason, failures }, index) => (
            <tr key={value.total - index}>
              <td>{timeIn(zone, at, "medium")}</td>
              <td>{actor}</td>
              <td>
                <strong>{action}</strong> {detail}
                {failures?.map((failure) => (
                  <p key={`${failure.learners} ${failure.message}`} class="failed">
                    Failed{failure.learners.length > 0 && ` for ${some(failure.learners)}`}: {failure.message}
                  </p>
                ))}
              </td>
              <td>{exercise}</td>
              <td>{some(learners)}</td>
              <td>{reason}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
