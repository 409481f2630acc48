import "./staff.css";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../../common/text.js";
import type { PlatformStatus } from "../../lti/status.js";
import type { LmsView } from "../../server/http/lms-routes.js";
import { linkTo } from "../shared/address.js";
import { Dialog } from "../shared/dialog.js";
import { request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useFetched, useTask } from "../shared/requests.js";
import { timeIn } from "../shared/time.js";
import { Headings } from "./headings.js";
import { some } from "./learner.js";

const ROUTE = "/api/class/lms";
const POLL_MS = { shown: 2000, hidden: 10_000 };
const ROWS_SHOWN = 500;

function describeScores({ sent, unsent }: PlatformStatus): string {
  const refused = unsent.filter(({ state }) => state === "refused").length;
  return `${counted(sent, "score")} sent, ${unsent.length - refused} waiting, ${refused} refused.`;
}

function describeRoster({ roster }: PlatformStatus, zone?: string): string {
  if (!roster) return "The LMS has offered no list of members, so people are enrolled as they launch.";
  return roster.readAt
    ? `The members were last read at ${timeIn(zone, roster.readAt)}.`
    : "The members are yet to be read.";
}

function Unsent({ unsent, zone }: Pick<PlatformStatus, "unsent"> & { zone?: string }) {
  return (
    <table>
      <Headings of={["Learner", "Exercise", "Points", "State", "Why", "Next try"]} />
      <tbody>
        {unsent.slice(0, ROWS_SHOWN).map(({ learner, name, exercise, points, possible, state, why, nextAt }) => (
          <tr key={`${exercise} ${learner}`}>
            <td title={learner}>{name || learner}</td>
            <td>{exercise}</td>
            <td>{points === null ? "none" : `${points}/${possible}`}</td>
            <td class={state === "refused" ? "failed" : undefined}>{state}</td>
            <td>{why ?? "It waits its turn."}</td>
            <td>{nextAt && timeIn(zone, nextAt, "medium")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Platform({ platform, zone, onChange }: { platform: PlatformStatus; zone?: string; onChange(): void }) {
  const { key, issuer, course, roster, unsent, unmatched } = platform;
  const { busy, error, run } = useTask();
  const [asking, setAsking] = useState(false);
  const send = (scores: "unsent" | "all"): Promise<void> => {
    setAsking(false);
    return run(() => request("POST", `${ROUTE}/send`, { platform: key, scores }).then(onChange));
  };
  if (!course)
    return (
      <section>
        <h2>{issuer}</h2>
        <p>
          {platform.isParked
            ? "It is left from the last class, and lets nobody in. `lab class lti bind` links a course."
            : "No course is linked yet. Open lab from yours, as its instructor."}
        </p>
      </section>
    );
  return (
    <section>
      <div class="row">
        <h2 class="grow">
          {course.title || `Course ${course.id}`}, at {issuer}
        </h2>
        <button type="button" aria-disabled={busy} onClick={() => send("unsent")}>
          Sync now
        </button>
        <button type="button" aria-disabled={busy} onClick={() => setAsking(true)}>
          Send all again…
        </button>
      </div>
      <p>
        {describeScores(platform)} {describeRoster(platform, zone)}
      </p>
      {unmatched.length > 0 && <p>Not found in the LMS's course, so their points are not sent: {some(unmatched)}.</p>}
      <Problem text={error} />
      <Problem text={roster?.problem && `The members: ${roster.problem}`} />
      {unsent.length > 0 && <Unsent unsent={unsent} zone={zone} />}
      {unsent.length > ROWS_SHOWN && <p class="muted">These are the first {ROWS_SHOWN}.</p>}
      {asking && (
        <Dialog title="Send all scores again" onClose={() => setAsking(false)}>
          <p>
            Every learner's points here replace those in the LMS's columns for lab, also any that were changed there by
            hand.
          </p>
          <div class="choices">
            <button type="button" onClick={() => setAsking(false)}>
              Cancel
            </button>
            <button type="button" class="primary" onClick={() => send("all")}>
              Send all
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}

/** The view, or under any other a notice of what is stuck. */
export function Lms({ shown, zone }: { shown: boolean; zone?: string }) {
  const [looks, setLooks] = useState(0);
  const look = (): void => setLooks((count) => count + 1);
  const { value, error } = useFetched<LmsView>(ROUTE, looks);
  useEffect(() => {
    look();
    const timer = setInterval(() => document.hidden || look(), shown ? POLL_MS.shown : POLL_MS.hidden);
    return () => clearInterval(timer);
  }, [shown]);
  const platforms = value?.platforms ?? [];
  if (shown)
    return (
      <main class="pane">
        <div class="ledger lms">
          <Problem text={error} />
          {value && platforms.length === 0 && <p>No LMS is registered.</p>}
          {platforms.map((platform) => (
            <Platform key={platform.key} platform={platform} zone={zone} onChange={look} />
          ))}
        </div>
      </main>
    );
  const stuck = platforms.flatMap(({ unsent }) => unsent).filter(({ why }) => why).length;
  if (stuck === 0 && !platforms.some(({ roster }) => roster?.problem)) return null;
  return (
    <p class="notice">
      {stuck > 0 ? `The LMS lacks ${counted(stuck, "score")}.` : "The class is not in step with the LMS's members."}{" "}
      <a {...linkTo({ view: "lms" })}>See why</a>
    </p>
  );
}
