import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../shared/dialog.js";
import { nameOf } from "../shared/paths.js";
import { Problem } from "../shared/problem.js";
import { t } from "../shared/words.js";
import type { FileBuffer } from "./buffer.js";
import type { Buffers } from "./buffers.js";
import { ConflictDialog } from "./conflict-dialog.js";
import { Editor } from "./editor.js";

function statusOf({ dirty, inPod }: FileBuffer, wasReplaced: boolean): string {
  if (inPod === "gone") return t("Moved or deleted in the pod. Save makes it again");
  if (dirty) return inPod === "changed" ? t("Unsaved, and changed in the pod") : t("Unsaved");
  if (wasReplaced) return t("Loaded from the pod. Ctrl+Z brings your text back");
  return inPod === "never" ? t("Not in the pod until you save it") : t("Saved");
}

/** From anywhere on the page, unless a program in the terminal has taken the key. */
function useSaveKey(buffers: Buffers): void {
  useEffect(() => {
    const save = (event: KeyboardEvent): void => {
      if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
      event.preventDefault();
      if (buffers.active && !buffers.conflict) buffers.save(buffers.active);
    };
    addEventListener("keydown", save);
    return () => removeEventListener("keydown", save);
  }, [buffers]);
}

function CloseDialog({ buffer, buffers, onDone }: { buffer: FileBuffer; buffers: Buffers; onDone(): void }) {
  const close = async (save: boolean): Promise<void> => {
    onDone();
    if (!save || (await buffers.save(buffer))) buffers.close(buffer);
  };
  return (
    <Dialog title={t("{path} is not saved", { path: buffer.path })} onClose={onDone}>
      <div class="choices">
        <button type="button" onClick={onDone}>
          {t("Keep editing")}
        </button>
        <button type="button" onClick={() => close(false)}>
          {t("Discard changes")}
        </button>
        <button type="button" class="primary" onClick={() => close(true)}>
          {t("Save and close")}
        </button>
      </div>
    </Dialog>
  );
}

export function EditorPane({ buffers }: { buffers: Buffers }) {
  const { active, conflict } = buffers;
  const [closing, setClosing] = useState<FileBuffer>();
  const activeTab = useRef<HTMLLIElement>(null);
  useSaveKey(buffers);
  useEffect(() => {
    const tabs = activeTab.current?.parentElement;
    if (!tabs) return;
    // Not scrollIntoView, which would move the whole page on a small screen.
    const reveal = new ResizeObserver(() => {
      const [tab, strip] = [activeTab.current?.getBoundingClientRect(), tabs.getBoundingClientRect()];
      if (tab) tabs.scrollLeft += Math.min(tab.left - strip.left, Math.max(tab.right - strip.right, 0));
    });
    reveal.observe(tabs);
    return () => reveal.disconnect();
  }, [active, active?.dirty, active?.path]);
  return (
    <section class="editor" aria-label={t("Editor")}>
      <div class="bar">
        <ul class="plain tabs grow" aria-label={t("Open files")}>
          {buffers.all.map((buffer) => (
            <li
              key={buffer.path}
              ref={buffer === active ? activeTab : undefined}
              class={buffer === active ? "active" : undefined}
            >
              <button
                type="button"
                class="quiet"
                title={buffer.path}
                aria-current={buffer === active}
                onClick={() => buffers.open(buffer.path)}
              >
                {nameOf(buffer.path)}
                {buffer.dirty && (
                  <span role="img" aria-label={t("unsaved")}>
                    {" ●"}
                  </span>
                )}
              </button>
              <button
                type="button"
                class="quiet"
                aria-label={t("Close {path}", { path: buffer.path })}
                onClick={() => (buffer.dirty ? setClosing(buffer) : buffers.close(buffer))}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
        {active && (
          <button type="button" class="quiet" onClick={() => buffers.save(active)}>
            {t("Save")}
          </button>
        )}
      </div>
      <Problem text={conflict ? undefined : buffers.error} />
      {active ? (
        <>
          <Editor buffer={active} target={buffers.target} />
          <div class="footnote row muted">
            <span class="grow" role="status">
              {statusOf(active, active === buffers.replaced)} · {active.path}
            </span>
            <span>{t("Ctrl+S saves · Esc, then Tab leaves the editor")}</span>
          </div>
        </>
      ) : (
        <p class="empty muted">{t("Choose a file to edit, or make a new one.")}</p>
      )}
      {conflict && <ConflictDialog conflict={conflict} buffers={buffers} />}
      {closing && <CloseDialog buffer={closing} buffers={buffers} onDone={() => setClosing(undefined)} />}
    </section>
  );
}
