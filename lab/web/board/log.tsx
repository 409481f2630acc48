import { useState } from "preact/hooks";
import { listedUpTo } from "../../../common/text.js";
import type { LogView } from "../../server/http/api.js";
import { Form } from "../shared/controls.js";
import { useFetched } from "../shared/http.js";
import { Table } from "../shared/layout.js";
import { Problem } from "../shared/notice.js";
import { timeIn } from "../shared/time.js";
import { useBoard } from "./context.js";

export function Log() {
  const { zone } = useBoard();
  const [asked, setAsked] = useState({ name: "" });
  const query = asked.name && `?${new URLSearchParams(asked)}`;
  const { value, error } = useFetched<LogView>(`/api/class/log${query}`, asked);
  return (
    <main class="sheet ledger staff-log scrolls" aria-label="Log">
      <Form class="row" onSubmit={({ name = "" }) => setAsked({ name: name.trim() })}>
        <input name="name" type="search" aria-label="A learner's or a TA's id" placeholder="A learner's or a TA's id" />
        <button type="submit">Show the latest</button>
        <p class="muted grow">
          {value?.total === 0 && "The log has no such entries."}
          {value &&
            value.total > value.entries.length &&
            `These are the latest ${value.entries.length} of ${value.total}. Filter by learner or exercise to see earlier ones.`}
        </p>
      </Form>
      <Problem text={error} />
      <Table headings={[zone ? `When (${zone})` : "When", "Who", "What", "Exercise", "For whom", "Why"]}>
        {value?.entries.map(({ at, actor, action, exercise, learners, detail, reason, failures }, index) => (
          <tr key={value.total - index}>
            <td>{timeIn(zone, at, "medium")}</td>
            <td>{actor}</td>
            <td>
              <strong>{action}</strong> {detail}
              {failures?.map((failure) => (
                <p key={`${failure.learners} ${failure.message}`} class="failed">
                  Failed{failure.learners.length > 0 && ` for ${listedUpTo(failure.learners)}`}: {failure.message}
                </p>
              ))}
            </td>
            <td>{exercise}</td>
            <td>{listedUpTo(learners)}</td>
            <td>{reason}</td>
          </tr>
        ))}
      </Table>
    </main>
  );
}
