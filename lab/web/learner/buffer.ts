import { isolateHistory } from "@codemirror/commands";
import { type ChangeSpec, type EditorState, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { computed, type Signal, signal } from "@preact/signals";
import { diffLines } from "diff";
import type { FileView } from "../../server/http/api.js";
import { isRefused, podUrl, request } from "../shared/http.js";
import type { Draft, DraftSlot } from "./drafts.js";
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
  readonly path: Signal<string>;
  readonly state: Signal<EditorState>;
  /** How the pod's file stands to the one that this text began from. */
  readonly inPod = signal<"same" | "changed" | "gone" | "never">("never");
  /** Undefined for a draft whose file has changed since, which is unsaved whatever it holds. */
  private readonly saved = signal<Text>();
  readonly dirty = computed(() => !this.saved.value?.eq(this.state.value.doc));
  /** Set while the editor shows it. */
  view?: EditorView;
  /** Leaving the page would lose its text. */
  isAtRisk = false;
  private lineEnding: string;
  private version: string | null;

  constructor(
    private readonly id: string,
    path: string,
    private readonly slot: DraftSlot,
    draft?: Draft,
  ) {
    this.path = signal(path);
    this.state = signal(this.stateWith(draft?.text ?? ""));
    this.lineEnding = lineEndingOf(draft?.text ?? "");
    this.version = draft?.version ?? null;
    if (this.version) this.inPod.value = "same";
    if (draft) this.keepDraft();
    else this.saved.value = this.state.value.doc;
  }

  /** Those of the workspace have paths from its top. */
  get isOnMachine(): boolean {
    return this.path.value.startsWith("/");
  }

  get text(): string {
    return this.state.value.doc.sliceString(0, undefined, this.lineEnding);
  }

  /** For a buffer that is new. */
  async load(): Promise<void> {
    const file = await this.read();
    if (!file) return;
    this.state.value = this.stateWith(file.text);
    this.adopt(file);
  }

  /** Follows a change made in the pod, unless that would lose something typed. */
  async refresh(): Promise<void> {
    const file = await this.read();
    if (!file) this.inPod.value = this.version ? "gone" : "never";
    else if (file.version === this.version) {
      this.inPod.value = "same";
      this.saved.value ??= this.state.value.toText(file.text);
      this.keepDraft();
    } else if (!this.dirty.value || file.text === this.text) this.adopt(file);
    else this.inPod.value = "changed";
  }

  /** Takes the pod's text in place of its own, as one step that can be undone. */
  adopt(file: FileView): void {
    if (hasMixedEndings(file.text) !== hasMixedEndings(this.text) && !this.dirty.value)
      this.state.value = this.stateWith(file.text);
    const state = this.state.value;
    const saved = state.toText(file.text);
    this.saved.value = saved;
    this.inPod.value = "same";
    [this.version, this.lineEnding] = [file.version, lineEndingOf(file.text)];
    const change = { changes: changesBetween(state.doc, saved), annotations: isolateHistory.of("full") };
    if (this.view?.state === state) this.view.dispatch(change);
    else this.state.value = state.update(change).state;
    this.keepDraft();
  }

  /** `over` is the pod's file that the learner has agreed to replace. */
  async save(over?: FileView): Promise<void> {
    const [{ doc }, { text }] = [this.state.value, this];
    const version = over?.version ?? (this.inPod.value === "gone" ? null : this.version);
    this.version = (await request<FileView>("PUT", this.url, { text, version, overwrites: Boolean(over) })).version;
    this.saved.value = doc;
    this.inPod.value = "same";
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
    this.path.value = path;
    this.state.value = this.stateWith(this.text);
    this.keepDraft();
  }

  /** From now on it counts as saved, so an answer that is still on its way brings no draft back. */
  discard(): void {
    this.saved.value = this.state.value.doc;
    this.keepDraft();
  }

  private get url(): string {
    return podUrl(this.id, "file", { path: this.path.value });
  }

  private keepDraft(): void {
    const isDirty = this.dirty.value;
    if (!isDirty) this.slot.drop();
    this.isAtRisk = isDirty && !this.slot.keep({ path: this.path.value, text: this.text, version: this.version });
  }

  private stateWith(text: string): EditorState {
    return editorState(this.path.value, text, (state) => {
      const isEdit = state.doc !== this.state.value.doc;
      this.state.value = state;
      if (isEdit) this.keepDraft();
    });
  }
}
