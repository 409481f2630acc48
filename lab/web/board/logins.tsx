// The dialogs that end a learner's logins, and that issue a new one.

import { useState } from "preact/hooks";
import type { Adjusted, Login } from "../../server/http/api.js";
import type { Typed } from "../shared/controls.js";
import { CopyField } from "../shared/copy-field.js";
import { Dialog, primary } from "../shared/dialog.js";
import { request } from "../shared/http.js";
import { useBoard } from "./context.js";
import { countOf, type Learner, labelOf } from "./learner.js";
import { adjusted } from "./outcomes.js";
import { Names, Reason, type VerbProps } from "./verbs.js";

export function Revoke({ learners, onClose }: VerbProps) {
  const { outcomes } = useBoard();
  const [ids, whom] = [learners.map(({ id }) => id), countOf(learners.length)];
  const revoke = async ({ reason }: Typed): Promise<void> => {
    const answer = await request<Adjusted>("POST", "/api/class/revoke", { ids, reason });
    outcomes.report(adjusted(`Revoke: done for ${whom}.`, answer));
    onClose();
  };
  return (
    <Dialog title={`Revoke the logins of ${whom}?`} choices={[primary("Revoke", revoke)]} onClose={onClose}>
      <Names learners={learners} />
      <p>
        Their links, tokens and keys stop working in every exercise, and their open sessions end. Work and points stay.
        “New link…” lets them in again.
      </p>
      <Reason />
    </Dialog>
  );
}

export function NewLink({ learners, onClose }: VerbProps) {
  const learner = learners[0] as Learner;
  const [login, setLogin] = useState<Login>();
  const title = `A new link for ${labelOf(learner)}`;
  const issue = async ({ reason }: Typed) =>
    setLogin(await request<Login>("POST", "/api/class/admit", { id: learner.id, reason }));
  if (login)
    return (
      <Dialog title={title} closer="Close" onClose={onClose}>
        <p role="status">Give these to them alone. They are shown only once.</p>
        <CopyField label="Personal link" value={login.link} />
        <CopyField label="ssh line" value={login.ssh} />
        <CopyField label="Token, the password for ssh" value={login.token} />
      </Dialog>
    );
  return (
    <Dialog title={title} choices={[primary("Issue the link", issue)]} onClose={onClose}>
      <p>
        {learner.revoked
          ? "This lets them in again. Their revoked links stay ended, but a key in the roster works again."
          : "Their earlier links stay valid. If one has leaked, use “Revoke…” first."}
      </p>
      <Reason />
    </Dialog>
  );
}
