import { useState } from "preact/hooks";
import { counted } from "../../../common/text.js";
import type { JoinLinkView } from "../../server/http/join-routes.js";
import { CopyField } from "../shared/copy-field.js";
import { Dialog } from "../shared/dialog.js";
import { request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useFetched, useTask } from "../shared/requests.js";

const ROUTE = "/api/class/join-link";

function describe({ open }: JoinLinkView): string {
  if (!open) return "No join link is open.";
  const { section, limit, joined } = open;
  const count = `${counted(joined, "learner")}${limit ? ` of at most ${limit}` : ""}`;
  return `A link is open${section ? ` for the section ${section}` : ""}, and ${count} joined by it.`;
}

function JoinLinkDialog({ onClose }: { onClose(): void }) {
  const fetched = useFetched<JoinLinkView>(ROUTE);
  const [changed, setChanged] = useState<JoinLinkView>();
  const { busy, error, run } = useTask();
  const view = changed ?? fetched.value;
  const post = (url: string, body: object): Promise<void> =>
    run(async () => setChanged(await request<JoinLinkView>("POST", url, body)));
  const open = (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const { section, limit } = Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement));
    return post(ROUTE, { section, limit: limit ? Number(limit) : undefined });
  };
  return (
    <Dialog title="Join link" onClose={onClose}>
      <form onSubmit={open}>
        <p>Anyone who has the link can enrol as a learner, until you close it. A new link closes the one before it.</p>
        <label class="row">
          Section (optional)
          <input name="section" class="grow" maxLength={100} />
        </label>
        <label class="row">
          How many may join (optional)
          <input name="limit" class="grow" type="number" min={1} />
        </label>
        <p class="muted" role="status">
          {view && describe(view)}
        </p>
        {view?.link && <CopyField label="The link, which is shown only now" value={view.link} />}
        <Problem text={error ?? fetched.error} />
        <div class="choices">
          <button type="button" onClick={onClose}>
            Done
          </button>
          <button type="button" aria-disabled={busy || !view?.open} onClick={() => post(`${ROUTE}/close`, {})}>
            Close the link
          </button>
          <button type="submit" class="primary" aria-disabled={busy}>
            Open a new link
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function JoinLink() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Join link…
      </button>
      {open && <JoinLinkDialog onClose={() => setOpen(false)} />}
    </>
  );
}
