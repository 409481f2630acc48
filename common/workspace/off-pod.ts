// Work that is not in the pod's workspace: what a learner did on machines, and their answers. A snapshot holds it in a
// folder of its own, so that it is hashed, kept, backed up and graded like any other work. No pod ever gets that folder.
import { isWithin } from "./listing.js";
import { overlay, type Workspace } from "./workspace.js";

export const OFF_POD = ".lab-state";

const isOffPod = ([path]: [string, unknown]): boolean => isWithin(path, OFF_POD);

export const podPart = (work: Workspace): Workspace =>
  work.has(OFF_POD) ? new Map([...work].filter((entry) => !isOffPod(entry))) : work;

/** With its full paths. */
export const offPodPart = (work: Workspace): Workspace => new Map([...work].filter(isOffPod));

/** The pod's part of `work`, with these in place of the rest. */
export const withOffPod = (work: Workspace, ...parts: Workspace[]): Workspace => overlay(podPart(work), ...parts);
