// The dialogs that end a learner's logins, and that issue a new one.
import { useState } from "preact/hooks";
import type { Adjusted, Login } from "../../server/http/api.js";
import { CopyField } from "../shared/copy-field.js";
import { Dialog } from "../shared/dialog.js";
import { request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { Names, Reason } from "./fields.js";
import { countOf, type Learner, labelOf } from "./learner.js";
import type { Outcomes } from "./outcomes.js";

interface Props {
  learners: Learner[];
  outcomes: Outcomes;
  onClose(): void;
}

export function Revoke({ learners, outcomes, onClose }: Props) {
  const [reason, setReason] = useState("");
  const { busy, error, run } = useTask();
  const revoke = (): Promise<void> =>
    run(async () => {
      const answer = await request<Adjusted>("POST", "/api/class/revoke", {
        ids: learners.map(({ id }) => id),
        reason,
      });
      outcomes.report(`Revoke: done for ${countOf(learners.length)}.`, answer);
      onClose();
    });
  return (
    <Dialog title={`Revoke the logins of ${countOf(learners.length)}?`} onClose={onClose}>
      <Names learners={learners} />
      <p>
        Their links, tokens and keys stop working in every exercise, and their open sessions end. Work and points stay.
        “New link…” lets them in again.
      </p>
      <Reason value={reason} onInput={setReason} />
      <Problem text={error} />
      <div class="choices">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="primary" aria-disabled={busy} onClick={revoke}>
          Revoke
        </button>
      </div>
    </Dialog>
  );
}

export function NewLink({ learners, onClose }: Props) {
  const learner = learners[0] as Learner;
  const [reason, setReason] = useState("");
  const [login, setLogin] = useState<Login>();
  const { busy, error, run } = useTask();
  const issue = (): Promise<void> =>
    run(async () => setLogin(await request<Login>("POST", "/api/class/admit", { id: learner.id, reason })));
  return (
    <Dialog title={`A new link for ${labelOf(learner)}`} onClose={onClose}>
      {login ? (
        <>
          <p role="status">Give these to them alone. They are shown only once.</p>
          <CopyField label="Personal link" value={login.link} />
          <CopyField label="ssh line" value={login.ssh} />
          <CopyField label="Token, the password for ssh" value={login.token} />
        </>
      ) : (
        <>
          <p>
            {learner.revoked
              ? "This lets them in again. Their revoked links stay ended, but a key in the roster works again."
              : "Their earlier links stay valid. If one has leaked, use “Revoke…” first."}
          </p>
          <Reason value={reason} onInput={setReason} />
        </>
      )}
      <Problem text={error} />
      <div class="choices">
        <button type="button" onClick={onClose}>
          {login ? "Close" : "Cancel"}
        </button>
        {!login && (
          <button type="button" class="primary" aria-disabled={busy} onClick={issue}>
            Issue the link
          </button>
        )}
      </div>
    </Dialog>
  );
}
