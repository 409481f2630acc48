// The grader as a library: load an exercise, read a workspace, grade it in the caller's sandboxes, format the report.
export { InputError, LabError, SystemError } from "../common/errors.js";
export type { Entry, Workspace } from "../common/workspace/workspace.js";
export { type CacheStore, type Verdict, type VerdictCache, verdictCache } from "./cache.js";
export { drawn, type Exercise, loadExercise, scaffoldOf } from "./exercise/exercise.js";
export type { Step } from "./exercise/schema.js";
export { type GradeOptions, grade } from "./grade.js";
export { readSubmission } from "./hand-in/submission.js";
export { formatReport, REPORT_FORMATS, type ReportFormat } from "./report/formats.js";
export { type CheckReport, failureOf, pointsFor, type Report, type Status, type StepReport } from "./report/report.js";
export type { Screen } from "./report/text.js";
export {
  type Ending,
  type MachineProcess,
  type Machines,
  type OpenSandbox,
  RUNNER_COMMAND,
  type Sandbox,
  WRITABLE_FOLDERS,
} from "./sandbox/sandbox.js";
