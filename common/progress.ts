export interface Progress {
  step(text: string): void;
  /** A passing line of output, which a log can do without. */
  detail(text: string): void;
}

export const SILENT: Progress = { step() {}, detail() {} };
