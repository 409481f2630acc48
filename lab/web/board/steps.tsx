import { describeSpread } from "../../scoring/tries.js";
import type { StepsView } from "../../server/http/api.js";
import { useFetched } from "../shared/http.js";
import { Scrolling, Table } from "../shared/layout.js";
import { Problem } from "../shared/notice.js";
import { now } from "../shared/time.js";
import { useOverview } from "./context.js";
import { countOf } from "./learner.js";

/** The figures are of every grade that the class has had, which is too much to read at each new one. */
const REFRESH_MS = 20_000;

export function Steps() {
  const { exercise, learners } = useOverview();
  const url = `/api/class/steps?${new URLSearchParams({ exercise })}`;
  const { value, error } = useFetched<StepsView>(url, Math.floor(now.value / REFRESH_MS));
  return (
    <Scrolling as="main" class="grid figures">
      <Problem text={error} />
      {value && (
        <Table headings={["Step", "Tried", "Passed", "Attempts", "Commonest causes of failure"]}>
          {value.steps.map(({ id, number, title, tried, passed, attempts, causes }) => (
            <tr key={id}>
              <th scope="row">
                {number}. {title}
              </th>
              <td>{tried}</td>
              <td>
                <progress max={learners.length} value={passed} aria-hidden /> {passed} of {learners.length}
              </td>
              <td>{attempts ? describeSpread(attempts) : "–"}</td>
              <td class="causes">
                {causes.map(({ message, learners }) => (
                  <p key={message}>
                    <b>{countOf(learners.length)}:</b> {message}
                  </p>
                ))}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <p class="legend wrap muted">
        Attempts are a learner's own grades of different work, up to the first pass: the median (the fewest to the
        most). Given steps count nowhere. Each cause is shown in the words that one of its learners got.
      </p>
    </Scrolling>
  );
}
