import { useState } from "preact/hooks";
import { Dialog } from "../shared/dialog.js";
import { nameOf } from "../shared/paths.js";
import { Problem } from "../shared/problem.js";
import type { FileBuffer } from "./buffer.js";
import type { Buffers } from "./buffers.js";
import { Editor } from "./editor.js";

function ConflictDialog({ path, buffers }: { path: string; buffers: Buffers }) {
  return (
    <Dialog title={`${path} has changed in the pod`} onClose={() => buffers.settleConflict()}>
      <p>Something changed it after you opened it, so your text is not saved. The version you do not keep is lost.</p>
      <div class="choices">
        <button type="button" onClick={() => buffers.settleConflict()}>
          Keep editing
        </button>
        <button type="button" onClick={() => buffers.settleConflict("theirs")}>
          Load the pod's version
        </button>
        <button type="button" onClick={() => buffers.settleConflict("mine")}>
          Overwrite with mine
        </button>
      </div>
    </Dialog>
  );
}

function CloseDialog({ buffer, buffers, onDone }: { buffer: FileBuffer; buffers: Buffers; onDone(): void }) {
  const close = async (save: boolean): Promise<void> => {
    onDone();
    if (!save || (await buffers.save(buffer))) buffers.close(buffer);
  };
  return (
    <Dialog title={`${buffer.path} is not saved`} onClose={onDone}>
      <div class="choices">
        <button type="button" onClick={onDone}>
          Keep editing
        </button>
        <button type="button" onClick={() => close(false)}>
          Discard changes
        </button>
        <button type="button" class="primary" onClick={() => close(true)}>
          Save and close
        </button>
      </div>
    </Dialog>
  );
}

export function EditorPane({ buffers }: { buffers: Buffers }) {
  const { active, conflict } = buffers;
  const [closing, setClosing] = useState<FileBuffer>();
  const saveOnKey = (event: KeyboardEvent): void => {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (active) buffers.save(active);
  };
  return (
    <section class="editor" aria-label="Editor" onKeyDown={saveOnKey}>
      <div class="bar">
        <ul class="plain tabs grow" aria-label="Open files">
          {buffers.all.map((buffer) => (
            <li key={buffer.path} class={buffer === active ? "active" : undefined}>
              <button
                type="button"
                class="quiet"
                title={buffer.path}
                aria-current={buffer === active}
                onClick={() => buffers.open(buffer.path)}
              >
                {nameOf(buffer.path)}
                {buffer.dirty && (
                  <span role="img" aria-label="unsaved">
                    {" ●"}
                  </span>
                )}
              </button>
              <button
                type="button"
                class="quiet"
                aria-label={`Close ${buffer.path}`}
                onClick={() => (buffer.dirty ? setClosing(buffer) : buffers.close(buffer))}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
        {active && (
          <button type="button" class="quiet" onClick={() => buffers.save(active)}>
            Save
          </button>
        )}
      </div>
      <Problem text={conflict ? undefined : buffers.error} />
      {active ? (
        <>
          <Editor buffer={active} target={buffers.target} />
          <div class="footnote row muted">
            <span class="grow clipped" role="status">
              {active.dirty ? "Unsaved" : active.exists ? "Saved" : "Not in the pod until you save it"} · {active.path}
            </span>
            <span>Ctrl+S saves · Esc, then Tab leaves the editor</span>
          </div>
        </>
      ) : (
        <p class="empty muted">Choose a file to edit, or make a new one.</p>
      )}
      {conflict && <ConflictDialog path={conflict.path} buffers={buffers} />}
      {closing && <CloseDialog buffer={closing} buffers={buffers} onDone={() => setClosing(undefined)} />}
    </section>
  );
}
