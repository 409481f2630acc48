// What the pages and the server say to each other. Both import this file, which imports no code.
import type { Problem } from "../../../common/errors.js";
import type { DetailLine } from "../../../grader/report/details.js";
import type { StepReport } from "../../../grader/report/report.js";
import type { Warning } from "../../app/class/export.js";
import type { Overview } from "../../app/class/overview.js";
import type { Hint } from "../../app/hint.js";
import type { ScoredSnapshot as Snapshot } from "../../app/snapshots.js";

export type { Overview, Snapshot };

export type Role = "learner" | "instructor";

/** The body of every answer that is not 2xx. 401 means that the page needs its link again. */
export type Refusal = Problem;

/** `POST /api/login {role, token}` sets the cookie and gives this. So does `GET /api/session/ROLE`, by the cookie. */
export interface Session {
  /** For a learner: the ID of the routes below. */
  id?: string;
  name?: string;
  exercise: { name: string; title: string; root: string; languages: string[] };
}

export interface StepView extends StepReport {
  /** The evidence for the step's failed check. */
  details: DetailLine[];
}

/**
 * `GET /api/pods/ID/progress?lang=L`, and `POST /api/pods/ID/grade?lang=L {steps?}` once graded.
 * The socket `/api/pods/ID/live?lang=L` sends one at once, and again at each change and as each verdict arrives.
 */
export interface ProgressView {
  steps: StepView[];
  current?: number;
  gradedAt?: string;
  /** All that the learner's own work has ever earned. */
  points: number;
}

/** `GET /api/pods/ID/lessons/N?lang=L`; 0 is the introduction. The HTML is safe, with code in `hljs-` spans. */
export interface LessonView {
  html: string;
}

/** `POST /api/pods/ID/hints?lang=L {step}` grades the step, and gives its next hint. */
export type HintView = Omit<Hint, "text"> & LessonView;

/** `GET /api/pods/ID/files`: parents come before their children. */
export interface FileList {
  files: { path: string; type: "file" | "directory" | "symlink" }[];
}

/**
 * `GET /api/pods/ID/file?path=P`: 404 if it is missing, 400 if it is no text file.
 * `PUT` with the text and the version it was read at (null for a new file) gives the saved one.
 * It is refused with 409 if the file has changed since.
 */
export interface FileView {
  text: string;
  version: string;
}

/** `GET /api/pods/ID/snapshots`, newest first. */
export interface SnapshotList {
  snapshots: Snapshot[];
}

/**
 * Sent as JSON text on the socket `/api/pods/ID/terminal`. The server sends the shell's output as
 * binary, starting with what it has kept, and a `Refusal` as text if there can be no shell,
 * or to say why the pod was stopped under it.
 * It closes with code 1000 when the shell has ended; connecting again starts a new one.
 */
export type TerminalMessage = { input: string } | { columns: number; rows: number };

/**
 * The instructor's routes. The instructor may also `GET` any pod's routes above.
 * `GET /api/class` gives an `Overview`; the socket `/api/class/live` sends one at once, and at each change.
 * `POST /api/class/export {format, counts?, grade?}` gives a file to save.
 * `POST /api/class/grade`, `/reset` and `/restore` take this, and give `Outcomes` when all is done.
 */
export interface ClassAction {
  ids: string[];
  /** For a reset: have the steps before this one solved. */
  to?: number;
  /** For a restore of one learner. Default: the work from before the last reset, else the newest that differs. */
  snapshot?: string;
  /** Go on with a workspace that is over the limit, losing what does not fit in a snapshot. */
  skipLarge?: boolean;
}

export interface Outcomes {
  outcomes: {
    id: string;
    error?: Problem & { exitCode: number };
    /** Which files `skipLarge` left out of the snapshot. */
    loss?: string;
    /** The snapshot that a restore brought back. */
    restored?: string;
  }[];
}

/** `GET /api/class/export-warnings?export=ID`, by an export's `Lab-Export` header, once its file has arrived. */
export interface ExportWarnings {
  warnings: Warning[];
}
