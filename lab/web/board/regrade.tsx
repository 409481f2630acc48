import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../../common/errors.js";
import {
  describeApplied,
  describeKept,
  describePreview,
  describeSteps,
  type RegradePreview,
} from "../../publishing/regrade-preview.js";
import type { RegradeView } from "../../server/http/api.js";
import type { Typed } from "../shared/controls.js";
import { type Closable, Dialog, primary } from "../shared/dialog.js";
import { request } from "../shared/http.js";
import { Scrolling, Table } from "../shared/layout.js";
import { Notice } from "../shared/notice.js";
import { Reason } from "./verbs.js";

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
      const { id } = await started;
      while (wanted) {
        const latest = await request<RegradeView>("GET", `${ROUTE}?id=${id}`);
        setView(latest);
        if (latest.preview || latest.error) return;
        await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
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

function Changes({ changes, isApplied }: { changes: string[]; isApplied: boolean }) {
  if (changes.length === 0) return null;
  return (
    <Scrolling class="whom" aria-label="Changes to the exercise">
      <b>{isApplied ? "These changes are now published:" : "Applying also publishes these changes:"}</b>
      {changes.map((change) => (
        <p key={change}>{change}</p>
      ))}
    </Scrolling>
  );
}

function Moves({ preview: { moves, kept } }: { preview: RegradePreview }) {
  if (moves.length + kept.length === 0) return null;
  return (
    <Scrolling class="regrade-moves" aria-label="Whose points move">
      {moves.length > 0 && (
        <Table headings={["Learner", "Before", "After", "What the work earns"]}>
          {moves.map((move) => (
            <tr key={move.id}>
              <td>{move.id}</td>
              <td>{move.before}</td>
              <td>
                <b>{move.after}</b> {move.overridden && <span class="muted">overridden</span>}
              </td>
              <td class="wraps">{describeSteps(move)}</td>
            </tr>
          ))}
        </Table>
      )}
      {kept.map((each) => (
        <Notice key={each.id} text={describeKept(each)} />
      ))}
    </Scrolling>
  );
}

function statusOf(view: RegradeView | undefined, applied: RegradePreview | undefined): string {
  if (applied) return describeApplied(applied);
  if (view?.preview) return describePreview(view.preview);
  const doing = view?.total ? `Graded ${view.done} of ${view.total} workspaces…` : "Trying the exercise's solution…";
  return `${doing} No points move until you apply the result.`;
}

/** For the instructor alone. */
export function RegradeDialog({ exercise, onClose }: Closable & { exercise: string }) {
  const { view, failure } = useRegrade(exercise);
  const [applied, setApplied] = useState<RegradePreview>();
  const shown = applied ?? view?.preview;
  const mayApply = !applied && shown !== undefined && shown.submissions + shown.changes.length > 0;
  const apply = async ({ reason }: Typed) =>
    setApplied(await request("POST", `${ROUTE}/apply`, { id: view?.id, reason }));
  const choices = [mayApply && primary("Apply", apply)];
  const closer = mayApply || !(shown || failure) ? "Cancel" : "Close";
  return (
    <Dialog title={`Regrade ${exercise}`} closer={closer} choices={choices} problem={failure} onClose={onClose}>
      {!failure && <p role="status">{statusOf(view, applied)}</p>}
      {shown && <Changes changes={shown.changes} isApplied={applied !== undefined} />}
      {shown && <Moves preview={shown} />}
      {mayApply && <Reason />}
    </Dialog>
  );
}
