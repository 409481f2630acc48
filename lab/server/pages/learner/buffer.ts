import type { EditorState, Text } from "@codemirror/state";
import type { FileView } from "../../http/api.js";
import { isRefused, podUrl, request } from "../shared/http.js";
import { editorState, lineEndingOf } from "./editor-state.js";

/** A file that is open in the editor. */
export class FileBuffer {
  state!: EditorState;
  private saved!: Text;
  private lineEnding = "\n";
  /** Null while the pod has no such file. */
  private version: string | null = null;
  private readonly url: string;

  constructor(
    id: string,
    readonly path: string,
    private readonly onDirtyChange: () => void,
  ) {
    this.url = podUrl(id, "file", { path });
    this.adopt();
  }

  get dirty(): boolean {
    return !this.state.doc.eq(this.saved);
  }

  get exists(): boolean {
    return this.version !== null;
  }

  /** Replaces the text by the pod's, whatever was typed. */
  async load(): Promise<void> {
    this.adopt(await this.read());
  }

  /** Follows a change made in the pod, unless that would lose something typed. */
  async refresh(): Promise<void> {
    if (this.dirty) return;
    const file = await this.read();
    if (this.dirty) return;
    if (!file) this.version = null;
    else if (file.version !== this.version) this.adopt(file);
  }

  async save(): Promise<void> {
    await this.write(this.version);
  }

  async overwrite(): Promise<void> {
    await this.write((await this.read())?.version ?? null);
  }

  private async write(version: string | null): Promise<void> {
    const { doc } = this.state;
    const text = doc.sliceString(0, doc.length, this.lineEnding);
    this.version = (await request<FileView>("PUT", this.url, { text, version })).version;
    this.saved = doc;
  }

  private read(): Promise<FileView | undefined> {
    return request<FileView>("GET", this.url).catch((error) => {
      if (!isRefused(error, 404)) throw error;
      return undefined;
    });
  }

  private adopt(file?: FileView): void {
    const text = file?.text ?? "";
    this.version = file?.version ?? null;
    this.lineEnding = lineEndingOf(text);
    this.state = editorState(this.path, text, (state) => {
      const wasDirty = this.dirty;
      this.state = state;
      if (this.dirty !== wasDirty) this.onDirtyChange();
    });
    this.saved = this.state.doc;
  }
}
