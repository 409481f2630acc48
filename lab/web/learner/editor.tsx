import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { FileBuffer } from "./buffer.js";

export function Editor({ buffer, target }: { buffer: FileBuffer; target?: { line?: number } }) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  useLayoutEffect(() => {
    const view = new EditorView({ parent: parent.current ?? undefined, state: buffer.state });
    editor.current = view;
    return () => view.destroy();
  }, []);
  useLayoutEffect(() => {
    if (editor.current?.state !== buffer.state) editor.current?.setState(buffer.state);
    buffer.view = editor.current ?? undefined;
    return () => {
      buffer.view = undefined;
    };
  });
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
