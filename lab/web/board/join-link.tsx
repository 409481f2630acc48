import { useState } from "preact/hooks";
import { counted } from "../../../common/text.js";
import type { JoinLinkView } from "../../server/http/join-routes.js";
import { Field, type Typed } from "../shared/controls.js";
import { CopyField } from "../shared/copy-field.js";
import { type Closable, Dialog, submitting } from "../shared/dialog.js";
import { request, useFetched } from "../shared/http.js";

const ROUTE = "/api/class/join-link";

function describe({ open }: JoinLinkView): string {
  if (!open) return "No join link is open.";
  const { section, limit, joined } = open;
  const count = `${counted(joined, "learner")}${limit ? ` of at most ${limit}` : ""}`;
  return `A link is open${section ? ` for the section ${section}` : ""}, and ${count} joined by it.`;
}

export function JoinLinkDialog({ onClose }: Closable) {
  const fetched = useFetched<JoinLinkView>(ROUTE);
  const [changed, setChanged] = useState<JoinLinkView>();
  const view = changed ?? fetched.value;
  const post = async (url: string, body: object) => setChanged(await request<JoinLinkView>("POST", url, body));
  const open = ({ section, limit }: Typed) => post(ROUTE, { section, limit: limit ? Number(limit) : undefined });
  const choices = [
    { text: "Close the link", busy: !view?.open, onClick: () => post(`${ROUTE}/close`, {}) },
    submitting("Open a new link", open),
  ];
  return (
    <Dialog title="Join link" closer="Done" choices={choices} problem={fetched.error} onClose={onClose}>
      <p>Anyone who has the link can enrol as a learner, until you close it. A new link closes the one before it.</p>
      <Field label="Section (optional)" inline name="section" maxLength={100} />
      <Field label="How many may join (optional)" inline name="limit" type="number" min={1} />
      <p class="muted" role="status">
        {view && describe(view)}
      </p>
      {view?.link && <CopyField label="The link, which is shown only now" value={view.link} />}
    </Dialog>
  );
}
