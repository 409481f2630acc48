import { useState } from "preact/hooks";
import type { ExportFormat } from "../../../app/class/export-formats.js";
import { Dialog } from "../shared/dialog.js";
import { send } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";

const KEEP_DOWNLOAD_MS = 60_000;

const FORMATS: Record<ExportFormat, { label: string; about: string }> = {
  csv: { label: "Grades (CSV)", about: "Points by step, for a spreadsheet." },
  canvas: { label: "Canvas", about: "Totals, to import into a Canvas gradebook." },
  json: { label: "Results (JSON)", about: "The results, for a program to read." },
  workspaces: { label: "Workspaces", about: "Everyone's files, in one archive." },
  logins: { label: "Logins", about: "New personal links; earlier ones stay valid. Keep this file private." },
};

async function download(format: string): Promise<void> {
  const response = await send("POST", "/api/class/export", { format });
  const link = document.createElement("a");
  link.download = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? format;
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_DOWNLOAD_MS);
}

export function Exports() {
  const [open, setOpen] = useState(false);
  const { busy, error, run } = useTask();
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Export…
      </button>
      {open && (
        <Dialog title="Export" onClose={() => setOpen(false)}>
          {Object.entries(FORMATS).map(([format, { label, about }]) => (
            <div key={format} class="export row">
              <button type="button" aria-disabled={busy} onClick={() => run(() => download(format))}>
                {label}
              </button>
              <p class="muted">{about}</p>
            </div>
          ))}
          <Problem text={error} />
          <div class="choices">
            <p class="muted grow" role="status">
              {busy && "Preparing the file…"}
            </p>
            <button type="button" onClick={() => setOpen(false)}>
              Close
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
