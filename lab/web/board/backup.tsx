import { useState } from "preact/hooks";
import { counted } from "../../../common/text.js";
import type { BackupView } from "../../server/http/backup-routes.js";
import { Dialog, DialogButton, primary } from "../shared/dialog.js";
import { request, startDownload, useTask } from "../shared/http.js";
import { Warnings } from "../shared/notice.js";

function describe({ learners, pods, omissions }: BackupView): string {
  const lack = omissions.length > 0 ? ", but for what is named above" : "";
  return `The download has begun: ${counted(learners, "learner")} and ${counted(pods, "pod")}${lack}.`;
}

export function Backup() {
  const [taken, setTaken] = useState<BackupView>();
  const task = useTask();
  const download = async (): Promise<void> => {
    setTaken(undefined);
    const backup = await request<BackupView>("POST", "/api/class/backup", {});
    startDownload(`/api/class/backup/${backup.id}`);
    setTaken(backup);
  };
  const choices = [primary("Download a backup", download)];
  const dialog = (close: () => void) => (
    <Dialog title="Back up the class" closer="Close" choices={choices} task={task} onClose={close}>
      <p>
        One file holds the grades, the history, the workspaces and the logins, so keep it private. Learners can go on
        working meanwhile. <code>lab class import FILE</code> brings it back, here or on another machine.
      </p>
      {taken && <Warnings of={taken.omissions.map(({ name, text }) => ({ id: name, text }))} />}
      <p class="muted" role="status">
        {task.busy ? "Reading the workspaces…" : taken && describe(taken)}
      </p>
    </Dialog>
  );
  return <DialogButton text="Back up…" dialog={dialog} />;
}
