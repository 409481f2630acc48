import { EditorView } from "@codemirror/view";
import { structuredPatch } from "diff";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../shared/controls.js";
import { type Closable, Dialog, primary } from "../shared/dialog.js";
import { nameOf } from "../shared/file-tree.js";
import { useWindowEvent } from "../shared/hooks.js";
import { Scrolling } from "../shared/layout.js";
import { Glyph } from "../shared/mark.js";
import { Problem } from "../shared/notice.js";
import { t } from "../shared/words.js";
import type { FileBuffer } from "./buffer.js";
import type { Buffers, Conflict } from "./buffers.js";
import { wordsAbout } from "./editor-words.js";
import { usePod } from "./pod.js";

function Editor({ buffer, target }: { buffer: FileBuffer; target?: { line?: number } }) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const state = buffer.state.value;
  useLayoutEffect(() => {
    const view = new EditorView({ parent: parent.current ?? undefined, state });
    editor.current = view;
    return () => view.destroy();
  }, []);
  useLayoutEffect(() => {
    if (editor.current?.state !== state) editor.current?.setState(state);
    buffer.view = editor.current ?? undefined;
    return () => {
      buffer.view = undefined;
    };
  }, [buffer, state]);
  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !target) return;
    const { doc, selection } = view.state;
    const line = target.line ? doc.line(Math.min(target.line, doc.lines)) : undefined;
    view.dispatch({
      selection: line && { anchor: line.from },
      effects: EditorView.scrollIntoView(line?.from ?? selection.main.head, { y: "center" }),
    });
    view.focus();
  }, [target]);
  return <div ref={parent} class="text" />;
}

function statusOf(buffer: FileBuffer, wasReplaced: boolean): string {
  const [dirty, inPod, words] = [buffer.dirty.value, buffer.inPod.value, wordsAbout(buffer)];
  if (inPod === "gone") return words.gone;
  if (dirty) return inPod === "changed" ? words.changed : t("Unsaved");
  if (wasReplaced) return words.loaded;
  return inPod === "never" ? words.never : t("Saved");
}

const MAX_EDITS = 1000;
const TONES: Record<string, string> = { "-": "actual", "+": "expected" };

function Difference({ buffer, theirs }: Conflict) {
  const options = { context: 2, maxEditLength: MAX_EDITS, stripTrailingCr: true };
  const patch = structuredPatch("", "", theirs.text, buffer.text, "", "", options);
  const lines = patch?.hunks.flatMap(({ newStart, lines }) => [
    `@ ${newStart}`,
    ...lines.filter((line) => !line.startsWith("\\")),
  ]);
  return (
    <Scrolling class="printed difference wide" aria-label={t("The difference")}>
      {(lines ?? theirs.text.split("\n").map((line) => `-${line}`)).map((line, index) => (
        <div key={index} class={TONES[line.charAt(0)] ?? "muted"}>
          {line}
        </div>
      ))}
    </Scrolling>
  );
}

function ConflictDialog({ conflict, buffers }: { conflict: Conflict; buffers: Buffers }) {
  const words = wordsAbout(conflict.buffer);
  return (
    <Dialog
      title={words.conflict}
      closer={t("Keep editing")}
      choices={[
        { text: words.load, onClick: () => buffers.settleConflict("theirs") },
        { text: t("Overwrite with mine"), onClick: () => buffers.settleConflict("mine") },
      ]}
      onClose={() => buffers.settleConflict()}
    >
      <p>{words.difference}</p>
      <Difference {...conflict} />
      <p class="muted">{words.kept}</p>
    </Dialog>
  );
}

function CloseDialog({ buffer, onClose }: Closable & { buffer: FileBuffer }) {
  const { buffers } = usePod();
  const close = async (save: boolean): Promise<void> => {
    onClose();
    if (!save || (await buffers.save(buffer))) buffers.close(buffer);
  };
  const choices = [
    { text: t("Discard changes"), onClick: () => close(false) },
    primary(t("Save and close"), () => close(true)),
  ];
  const title = t("{path} is not saved", { path: buffer.path.value });
  return <Dialog title={title} closer={t("Keep editing")} choices={choices} onClose={onClose} />;
}

export function EditorPane() {
  const { buffers } = usePod();
  const [active, conflict] = [buffers.active.value, buffers.conflict.value];
  const pane = useRef<HTMLElement>(null);
  const [closing, setClosing] = useState<FileBuffer>();
  const activeTab = useRef<HTMLLIElement>(null);
  // From anywhere on the page, unless a program in the terminal has taken the key.
  useWindowEvent("keydown", (event) => {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    event.preventDefault();
    const buffer = buffers.active.value;
    if (!buffer || buffers.conflict.value) return;
    if (pane.current?.contains(document.activeElement)) buffers.save(buffer);
    else buffers.saveEdits([buffer]);
  });
  // Nothing watches a machine's files, so one is read again when the learner comes back to it.
  useWindowEvent("focusin", ({ target, relatedTarget }) => {
    const isInside = (node: EventTarget | null): boolean => Boolean(pane.current?.contains(node as Node | null));
    if (buffers.active.value?.isOnMachine && isInside(target) && !isInside(relatedTarget)) void buffers.refresh();
  });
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
  }, [active, active?.dirty.value, active?.path.value]);
  const tabOf = (buffer: FileBuffer) => {
    const [path, dirty] = [buffer.path.value, buffer.dirty.value];
    const isActive = buffer === active;
    const close = (): void => (dirty ? setClosing(buffer) : buffers.close(buffer));
    return (
      <li key={buffer} ref={isActive ? activeTab : undefined}>
        <button type="button" class="quiet" title={path} aria-current={isActive} onClick={() => buffers.choose(buffer)}>
          {nameOf(path)}
          {dirty && <Glyph sign=" ●" meaning={t("unsaved")} />}
        </button>
        <Button text="×" class="quiet" aria-label={t("Close {path}", { path })} onClick={close} />
      </li>
    );
  };
  return (
    <section ref={pane} class="editor" aria-label={t("Editor")}>
      <div class="bar">
        <ul class="plain tabs grow" aria-label={t("Open files")}>
          {buffers.all.value.map(tabOf)}
        </ul>
        {active && <Button text={t("Save")} class="quiet" onClick={() => buffers.save(active)} />}
      </div>
      <Problem text={conflict ? undefined : buffers.error.value} />
      {active ? (
        <>
          <Editor buffer={active} target={buffers.target.value} />
          <div class="footnote row wrap muted">
            <span class="grow" role="status">
              {statusOf(active, active === buffers.replaced.value)} · {active.path.value}
            </span>
            <span>{t("Ctrl+S saves · Esc, then Tab leaves the editor")}</span>
          </div>
        </>
      ) : (
        <p class="empty muted">{t("Choose a file to edit, or make a new one.")}</p>
      )}
      {conflict && <ConflictDialog conflict={conflict} buffers={buffers} />}
      {closing && <CloseDialog buffer={closing} onClose={() => setClosing(undefined)} />}
    </section>
  );
}
