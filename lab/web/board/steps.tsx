import { describeSpread } from "../../scoring/tries.js";
import type { Overview, StepsView } from "../../server/http/api.js";
import { Problem } from "../shared/problem.js";
import { useFetched } from "../shared/requests.js";
import { useNow } from "../shared/time.js";
import { countOf } from "./learner.js";

/** The figures are of every grade that the class has had, which is too much to read at each new one. */
const REFRESH_MS = 20_000;

export function Steps({ overview: { exercise, learners } }: { overview: Overview }) {
  const url = `/api/class/steps?${new URLSearchParams({ exercise })}`;
  const { value, error } = useFetched<StepsView>(url, Math.floor(useNow() / REFRESH_MS));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <main class="grid figures" tabIndex={0}>
      <Problem text={error} />
      {value && (
        <table>
          <thead>
            <tr>
              <th scope="col">Step</th>
              <th scope="col">Tried</th>
              <th scope="col">Passed</th>
              <th scope="col">Attempts</th>
              <th scope="col">Commonest causes of failure</th>
            </tr>
          </thead>
          <tbody>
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
          </tbody>
        </table>
      )}
      <p class="legend muted">
        Attempts are a learner's own grades of different work, up to the first pass: the median (the fewest to the
        most). Given steps count nowhere. Each cause is shown in the words that one of its learners got.
      </p>
    </main>
  );
}
