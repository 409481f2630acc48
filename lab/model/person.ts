export interface RosterEntry {
  id: string;
  name: string;
  username: string;
  email: string;
  /** The ids by which Canvas knows the learner. */
  canvasId: string;
  sisId: string;
  section: string;
  /** A previewer is an LMS's instructor who tries the class as a learner: they have pods, and count nowhere. */
  role: "learner" | "ta" | "previewer";
  /** An OpenSSH public key, or empty. */
  key: string;
}

/** All that a roster says of a learner, besides the id. */
export const DETAILS = ["name", "username", "email", "canvasId", "sisId", "section", "role", "key"] as const;
