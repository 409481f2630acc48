import { isolateHistory } from "@codemirror/commands";
import { type ChangeSpec, type EditorState, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { diffLines } from "diff";
import type { FileView } from "../../server/http/api.js";
import { isRefused, podUrl, request } from "../shared/http.js";
import type { Draft, Drafts } from "./drafts.js";
import { editorState, hasMixedEndings, lineEndingOf } from "./editor-state.js";

const MAX_EDITS = 500;

/** Only the lines that differ, so that the cursor stays with its text. */
function changesBetween(before: Text, after: Text): ChangeSpec {
  const parts = diffLines(before.toString(), after.toString(), { maxEditLength: MAX_EDITS });
  if (!parts) return { from: 0, to: before.length, insert: after };
  let from = 0;
  return parts.flatMap(({ value, added, removed }): ChangeSpec[] => {
    if (added) return [{ from, insert: Text.of(value.split("\n")) }];
    from += value.length;
    return removed ? [{ from: from - value.length, to: from }] : [];
  });
}

/** A file that is open in the editor. */
export class FileBuffer {
  state!: EditorState;
  /** Set while the editor shows it. */
  view?: EditorView;
  /** How the pod's file stands to the one that this text began from. */
  inPod: "same" | "changed" | "gone" | "never" = "never";
  /** Leaving the page would lose its text. */
  isAtRisk = false;
  /** Undefined for a draft whose file has changed since, which is unsaved whatever it holds. */
  private saved?: Text;
  private lineEnding = "\n";
  private version: string | null = null;

  constructor(
    private readonly id: string,
    public path: string,
    private readonly drafts: Drafts,
    private readonly onDirtyChange: () => void,
    draft?: Draft,
  ) {
    this.begin(draft?.text ?? "");
    this.saved = draft ? undefined : this.state.doc;
    this.version = draft?.version ?? null;
    if (this.version) this.inPod = "same";
  }

  get dirty(): boolean {
    return !this.saved?.eq(this.state.doc);
  }

  get text(): string {
    return this.state.doc.sliceString(0, undefined, this.lineEnding);
  }

  /** For a buffer that is new. */
  async load(): Promise<void> {
    const file = await this.read();
    if (!file) return;
    this.begin(file.text);
    this.adopt(file);
  }

  /** Follows a change made in the pod, unless that would lose something typed. */
  async refresh(): Promise<void> {
    const file = await this.read();
    if (!file) this.inPod = this.version ? "gone" : "never";
    else if (file.version === this.version)
      [this.inPod, this.saved] = ["same", this.saved ?? this.state.toText(file.text)];
    else if (!this.dirty || file.text === this.text) this.adopt(file);
    else this.inPod = "changed";
  }

  /** Takes the pod's text in place of its own, as one step that can be undone. */
  adopt(file: FileView): void {
    if (hasMixedEndings(file.text) !== hasMixedEndings(this.text) && !this.dirty) this.begin(file.text);
    this.saved = this.state.toText(file.text);
    [this.version, this.inPod, this.lineEnding] = [file.version, "same", lineEndingOf(file.text)];
    const change = { changes: changesBetween(this.state.doc, this.saved), annotations: isolateHistory.of("full") };
    if (this.view?.state === this.state) this.view.dispatch(change);
    else this.state = this.state.update(change).state;
    this.keepDraft();
  }

  /** `over` is the pod's file that the learner has agreed to replace. */
  async save(over?: FileView): Promise<void> {
    const [{ doc }, { text }] = [this.state, this];
    const version = over?.version ?? (this.inPod === "gone" ? null : this.version);
    this.version = (await request<FileView>("PUT", this.url, { text, version })).version;
    [this.saved, this.inPod] = [doc, "same"];
    this.keepDraft();
  }

  read(): Promise<FileView | undefined> {
    return request<FileView>("GET", this.url).catch((error) => {
      if (!isRefused(error, 404)) throw error;
      return undefined;
    });
  }

  /** After its file was moved in the pod. */
  follow(path: string): void {
    this.drafts.drop(this.path);
    this.path = path;
    this.begin(this.text);
    this.keepDraft();
  }

  private get url(): string {
    return podUrl(this.id, "file", { path: this.path });
  }

  private keepDraft(): void {
    if (!this.dirty) this.drafts.drop(this.path);
    this.isAtRisk = this.dirty && !this.drafts.keep(this.path, { text: this.text, version: this.version });
  }

  private begin(text: string): void {
    this.lineEnding = lineEndingOf(text);
    this.state = editorState(this.path, text, (state) => {
      const [wasDirty, isEdit] = [this.dirty, state.doc !== this.state.doc];
      this.state = state;
      if (isEdit) this.keepDraft();
      if (this.dirty !== wasDirty) this.onDirtyChange();
    });
  }
}
