import { useState } from "preact/hooks";
import type { ExportFormat } from "../../../app/class/export-formats.js";
import type { Counts } from "../../../app/points.js";
import type { ExportWarnings } from "../../http/api.js";
import { Dialog } from "../shared/dialog.js";
import { request, send } from "../shared/http.js";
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

/** Resolves to what the file lacks. */
async function download(format: string, counts: Counts): Promise<ExportWarnings["warnings"]> {
  const response = await send("POST", "/api/class/export", { format, counts });
  const link = document.createElement("a");
  link.download = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? format;
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_DOWNLOAD_MS);
  const query = new URLSearchParams({ export: response.headers.get("Lab-Export") ?? "" });
  return (await request<ExportWarnings>("GET", `/api/class/export-warnings?${query}`)).warnings;
}

export function Exports() {
  const [open, setOpen] = useState(false);
  const [counts, setCounts] = useState<Counts>("best");
  const [warnings, setWarnings] = useState<ExportWarnings["warnings"]>([]);
  const { busy, error, run } = useTask();
  const save = (format: string): Promise<void> =>
    run(async () => {
      setWarnings([]);
      setWarnings(await download(format, counts));
    });
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Export…
      </button>
      {open && (
        <Dialog title="Export" onClose={() => setOpen(false)}>
          {Object.entries(FORMATS).map(([format, { label, about }]) => (
            <div key={format} class="export row">
              <button type="button" aria-disabled={busy} onClick={() => save(format)}>
                {label}
              </button>
              <p class="muted">{about}</p>
            </div>
          ))}
          <label class="row">
            <input
              type="checkbox"
              checked={counts === "last"}
              onChange={() => setCounts(counts === "last" ? "best" : "last")}
            />
            Count only the latest work, not the best
          </label>
          <Problem text={error} />
          {warnings.map(({ id, text }) => (
            <Problem key={`${id} ${text}`} text={`${id}: ${text}`} />
          ))}
          <div class="choices">
            <p class="muted grow" role="status">
              {busy && "Preparing the file. Work that changed since its last grade is graded first…"}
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
