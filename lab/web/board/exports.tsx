import { useState } from "preact/hooks";
import type { ExportFormat } from "../../course/export/formats.js";
import type { Counts } from "../../scoring/records.js";
import type { ExportWarnings } from "../../server/http/api.js";
import { Button, Checkbox, Select, type SelectOption } from "../shared/controls.js";
import { Dialog, DialogButton } from "../shared/dialog.js";
import { request, saveAs, send, useTask } from "../shared/http.js";
import { Warnings } from "../shared/notice.js";

const FORMATS: Record<ExportFormat, { label: string; about: string }> = {
  csv: { label: "Grades (CSV)", about: "Points, for a spreadsheet." },
  canvas: { label: "Canvas", about: "Weighted points, to import into a Canvas gradebook." },
  json: { label: "Results (JSON)", about: "The results, for a program to read." },
  workspaces: { label: "Workspaces", about: "Everyone's files, in one archive." },
  logins: { label: "Logins", about: "New personal links; earlier ones stay valid. Keep this file private." },
};

const COUNTED: SelectOption<Counts | "">[] = [
  ["", "As the course sets it for each exercise"],
  ["best", "The best"],
  ["last", "The latest"],
];

/** Resolves to what the file lacks. */
async function download(format: string, choices: { exercise?: string; counts?: Counts }): Promise<ExportWarnings> {
  const response = await send("POST", "/api/class/export", { format, ...choices });
  await saveAs(/filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? format, response);
  const query = new URLSearchParams({ export: response.headers.get("Lab-Export") ?? "" });
  return request("GET", `/api/class/export-warnings?${query}`);
}

/** `exercise` is the one on the board, in a course. */
export function Exports({ exercise }: { exercise?: string }) {
  const [counts, setCounts] = useState<Counts | "">("");
  const [scope, setScope] = useState("course");
  const [lacking, setLacking] = useState<ExportWarnings>();
  const task = useTask();
  const save = (format: string): Promise<void> =>
    task.run(async () => {
      setLacking(undefined);
      const choices = { exercise: scope === "course" ? undefined : exercise, counts: counts || undefined };
      setLacking(await download(format, choices));
    });
  const scopes: SelectOption[] = [
    ["course", "The whole course, with a column for each exercise"],
    ["exercise", `Only ${exercise}, step by step`],
  ];
  const status = (
    <p class="muted grow" role="status">
      {task.busy && "Preparing the file. Work that changed since its last grade is graded first…"}
    </p>
  );
  const toggleLast = (): void => setCounts(counts ? "" : "last");
  const dialog = (close: () => void) => (
    <Dialog title="Export" closer="Close" aside={status} task={task} onClose={close}>
      {exercise && <Select label="Of" options={scopes} value={scope} onValue={setScope} />}
      {exercise && <Select label="Work that counts" options={COUNTED} value={counts} onValue={setCounts} />}
      {Object.entries(FORMATS).map(([format, { label, about }]) => (
        <div key={format} class="export row">
          <Button text={label} busy={task.busy} onClick={() => save(format)} />
          <p class="muted">{about}</p>
        </div>
      ))}
      {!exercise && (
        <Checkbox label="Count only the latest work, not the best" checked={counts === "last"} onChange={toggleLast} />
      )}
      {lacking && <Warnings of={lacking.warnings} />}
    </Dialog>
  );
  return <DialogButton text="Export…" dialog={dialog} />;
}
