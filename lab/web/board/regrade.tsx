import "./regrade.css";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  describeApplied,
  describeKept,
  describePreview,
  describeSteps,
  type RegradePreview,
} from "../../publishing/regrade-preview.js";
import type { RegradeView } from "../../server/http/api.js";
import { Dialog } from "../shared/dialog.js";
import { messageOf, request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";

const ROUTE = "/api/class/regrade";
const ASK_EVERY_MS = 700;

/** Starts a regrade and follows it. It is cancelled when the dialog closes. */
function useRegrade(exercise: string): { view?: RegradeView; failure?: string } {
  const [view, setView] = useState<RegradeView>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    let wanted = true;
    const started = request<RegradeView>("POST", ROUTE, { exercise });
    const follow = async (): Promise<void> => {
      let latest = await started;
      while (wanted && !latest.preview && !latest.error) {
        await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
        if (wanted) latest = await request<RegradeView>("GET", `${ROUTE}?id=${latest.id}`);
        setView(latest);
      }
    };
    follow().catch((error) => setFailure(messageOf(error)));
    return () => {
      wanted = false;
      started.then(({ id }) => request("DELETE", `${ROUTE}?id=${id}`)).catch(() => {});
    };
  }, [exercise]);
  return { view, failure: view?.error ? `${view.error.message} ${view.error.fix}` : failure };
}

function Moves({ preview: { moves, kept } }: { preview: RegradePreview }) {
  if (moves.length + kept.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="regrade-moves" aria-label="Whose points move" tabIndex={0}>
      {moves.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Learner</th>
              <th>Before</th>
              <th>After</th>
              <th>What the work earns</th>
            </tr>
          </thead>
          <tbody>
            {moves.map((move) => (
              <tr key={move.id}>
                <td>{move.id}</td>
                <td>{move.before}</td>
                <td>
                  <b>{move.after}</b> {move.overridden && <span class="muted">overridden</span>}
                </td>
                <td>{describeSteps(move)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {kept.map((each) => (
        <p key={each.id} class="notice">
          {describeKept(each)}
        </p>
      ))}
    </section>
  );
}

function statusOf(view: RegradeView | undefined, applied: RegradePreview | undefined): string {
  if (applied) return describeApplied(applied);
  if (view?.preview) return describePreview(view.preview);
  const doing = view?.total ? `Graded ${view.done} of ${view.total} workspaces…` : "Trying the exercise's solution…";
  return `${doing} No points move until you apply the result.`;
}

function RegradeDialog({ exercise, onClose }: { exercise: string; onClose(): void }) {
  const { view, failure } = useRegrade(exercise);
  const [reason, setReason] = useState("");
  const [applied, setApplied] = useState<RegradePreview>();
  const { busy, error, run } = useTask();
  const closer = useRef<HTMLButtonElement>(null);
  const shown = applied ?? view?.preview;
  const mayApply = !applied && Boolean(view?.preview?.submissions);
  const apply = (): Promise<void> =>
    run(async () => {
      setApplied(await request("POST", `${ROUTE}/apply`, { id: view?.id, reason }));
      // The button that had the focus goes.
      closer.current?.focus();
    });
  return (
    <Dialog title={`Regrade ${exercise}`} onClose={onClose}>
      {!failure && <p role="status">{statusOf(view, applied)}</p>}
      {shown && <Moves preview={shown} />}
      {mayApply && (
        <label class="row">
          Reason, for the log
          <input
            class="grow"
            maxLength={500}
            value={reason}
            onInput={(event) => setReason(event.currentTarget.value)}
          />
        </label>
      )}
      <Problem text={failure ?? error} />
      <div class="choices">
        <button ref={closer} type="button" onClick={onClose}>
          {mayApply || !(shown || failure) ? "Cancel" : "Close"}
        </button>
        {mayApply && (
          <button type="button" class="primary" aria-disabled={busy} onClick={apply}>
            Apply
          </button>
        )}
      </div>
    </Dialog>
  );
}

/** For the instructor alone. */
export function Regrade({ exercise }: { exercise: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Regrade…
      </button>
      {open && <RegradeDialog key={exercise} exercise={exercise} onClose={() => setOpen(false)} />}
    </>
  );
}
