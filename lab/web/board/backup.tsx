import { useState } from "preact/hooks";
import { counted } from "../../../common/text.js";
import type { BackupView } from "../../server/http/backup-routes.js";
import { Dialog } from "../shared/dialog.js";
import { request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";

function describe({ learners, pods, omissions }: BackupView): string {
  const lack = omissions.length > 0 ? ", but for what is named above" : "";
  return `The download has begun: ${counted(learners, "learner")} and ${counted(pods, "pod")}${lack}.`;
}

export function Backup() {
  const [open, setOpen] = useState(false);
  const [taken, setTaken] = useState<BackupView>();
  const { busy, error, run } = useTask();
  const download = (): Promise<void> =>
    run(async () => {
      setTaken(undefined);
      const backup = await request<BackupView>("POST", "/api/class/backup", {});
      Object.assign(document.createElement("a"), { href: `/api/class/backup/${backup.id}`, download: "" }).click();
      setTaken(backup);
    });
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Back up…
      </button>
      {open && (
        <Dialog title="Back up the class" onClose={() => setOpen(false)}>
          <p>
            One file holds the grades, the history, the workspaces and the logins, so keep it private. Learners can go
            on working meanwhile. <code>lab class import FILE</code> brings it back, here or on another machine.
          </p>
          <Problem text={error} />
          {taken?.omissions.map(({ name, text }) => (
            <Problem key={name} text={`${name}: ${text}`} />
          ))}
          <p class="muted" role="status">
            {busy ? "Reading the workspaces…" : taken && describe(taken)}
          </p>
          <div class="choices">
            <button type="button" onClick={() => setOpen(false)}>
              Close
            </button>
            <button type="button" class="primary" aria-disabled={busy} onClick={download}>
              Download a backup
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
