export const EXPORT_FORMATS = ["csv", "canvas", "json", "workspaces", "logins"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** Something that an export lacks for one learner. */
export interface Warning {
  id: string;
  text: string;
  /** Something failed. Otherwise it is as the instructor asked. */
  failed: boolean;
}
