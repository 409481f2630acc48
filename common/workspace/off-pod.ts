// Work that is not in the pod's workspace: what a learner did on machines, and their answers. A snapshot holds it in a
// folder of its own, so that it is hashed, kept, backed up and graded like any other work. No pod ever gets that folder.
import { isWithin } from "./listing.js";
import { overlay, type Workspace } from "./workspace.js";

export const OFF_POD = ".lab-state";

export const MACHINES_FOLDER = `${OFF_POD}/machines`;
/** The pod's workspace, eight machines, and the rest. */
export const MAX_PARTS = 10;

/** Each part of a snapshot has the limits to itself, so that a full workspace leaves no machine unsaved. */
export function partHolding(path: string): string {
  if (!isWithin(path, OFF_POD)) return "";
  return path.startsWith(`${MACHINES_FOLDER}/`) ? (path.slice(MACHINES_FOLDER.length).split(/[/.]/)[1] ?? "") : OFF_POD;
}

const isOffPod = ([path]: [string, unknown]): boolean => isWithin(path, OFF_POD);

export const podPart = (work: Workspace): Workspace =>
  work.has(OFF_POD) ? new Map([...work].filter((entry) => !isOffPod(entry))) : work;

/** With its full paths. */
export const offPodPart = (work: Workspace): Workspace => new Map([...work].filter(isOffPod));

/** The pod's part of `work`, with these in place of the rest. */
export const withOffPod = (work: Workspace, ...parts: Workspace[]): Workspace => overlay(podPart(work), ...parts);
