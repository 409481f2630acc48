import { useState } from "preact/hooks";
import type { ExportFormat } from "../../course/export/formats.js";
import type { Counts } from "../../scoring/records.js";
import type { ExportWarnings } from "../../server/http/api.js";
import { Dialog } from "../shared/dialog.js";
import { request, saveAs, send } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";

const FORMATS: Record<ExportFormat, { label: string; about: string }> = {
  csv: { label: "Grades (CSV)", about: "Points, for a spreadsheet." },
  canvas: { label: "Canvas", about: "Totals, to import into a Canvas gradebook." },
  json: { label: "Results (JSON)", about: "The results, for a program to read." },
  workspaces: { label: "Workspaces", about: "Everyone's files, in one archive." },
  logins: { label: "Logins", about: "New personal links; earlier ones stay valid. Keep this file private." },
};

/** Resolves to what the file lacks. */
async function download(
  format: string,
  choices: { exercise?: string; counts?: Counts },
): Promise<ExportWarnings["warnings"]> {
  const response = await send("POST", "/api/class/export", { format, ...choices });
  await saveAs(/filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? format, response);
  const query = new URLSearchParams({ export: response.headers.get("Lab-Export") ?? "" });
  return (await request<ExportWarnings>("GET", `/api/class/export-warnings?${query}`)).warnings;
}

/** `exercise` is the one on the board, in a course. */
export function Exports({ exercise }: { exercise?: string }) {
  const [open, setOpen] = useState(false);
  const [counts, setCounts] = useState<Counts>();
  const [isWhole, setWhole] = useState(true);
  const [warnings, setWarnings] = useState<ExportWarnings["warnings"]>([]);
  const { busy, error, run } = useTask();
  const save = (format: string): Promise<void> =>
    run(async () => {
      setWarnings([]);
      setWarnings(await download(format, { exercise: isWhole ? undefined : exercise, counts }));
    });
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Export…
      </button>
      {open && (
        <Dialog title="Export" onClose={() => setOpen(false)}>
          {exercise && (
            <>
              <label class="field">
                Of
                <select value={isWhole ? "" : exercise} onChange={(event) => setWhole(!event.currentTarget.value)}>
                  <option value="">The whole course, with a column for each exercise</option>
                  <option value={exercise}>Only {exercise}, step by step</option>
                </select>
              </label>
              <label class="field">
                Work that counts
                <select
                  value={counts ?? ""}
                  onChange={(event) => setCounts((event.currentTarget.value || undefined) as Counts | undefined)}
                >
                  <option value="">As the course sets it for each exercise</option>
                  <option value="best">The best</option>
                  <option value="last">The latest</option>
                </select>
              </label>
            </>
          )}
          {Object.entries(FORMATS).map(([format, { label, about }]) => (
            <div key={format} class="export row">
              <button type="button" aria-disabled={busy} onClick={() => save(format)}>
                {label}
              </button>
              <p class="muted">{about}</p>
            </div>
          ))}
          {!exercise && (
            <label class="row">
              <input
                type="checkbox"
                checked={counts === "last"}
                onChange={() => setCounts(counts === "last" ? undefined : "last")}
              />
              Count only the latest work, not the best
            </label>
          )}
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
