// What a solution did to a machine's files, without what its tools leave behind.
import { posix } from "node:path";
import { isSameEntry } from "../../../common/workspace/workspace.js";
import type { SavedMachine } from "../../hands-on/saved-machine.js";
import type { Reply } from "../../sandbox/observer.js";
import { type Candidate, without } from "./candidate.js";
import type { Inventory } from "./system-facts.js";
import { textFacts } from "./text-facts.js";

type FileState = Reply<"read">[number];

export interface FileChange {
  path: string;
  before: FileState;
  after: FileState;
  isLink: boolean;
}

const NOISE = [
  // Facts about accounts, services and packages say these better.
  /^\/etc\/(passwd|group|gshadow|sub[ug]id|shadow-)$/,
  /^\/etc\/(systemd\/.*\.(wants|requires)|rc.\.d|alternatives|ld\.so\.cache)(\/|$)/,
  /^\/var\/(cache|backups|mail|lib\/(apt|dpkg|pam|systemd|ucf))(\/|$)/,
  // Backups: an editor's, Ansible's, dpkg's and useradd's.
  /(~|\.(bak|old|orig|save|swp|(dpkg|ucf)-\w+)|^\/etc\/\w+-)$/,
];
const SKELETON = [".bash_logout", ".bashrc", ".profile"];
const USUAL_MODE = { file: 0o644, directory: 0o755 };
export const HOSTS = "/etc/hosts";
const LOGS = "/var/log/";

/** Where the two machines differ. */
export function differingPaths(one: SavedMachine, other: SavedMachine): string[] {
  const onlyIn = ({ files, rest }: SavedMachine, twin: SavedMachine): string[] => [
    ...[...files].filter(([path, entry]) => !isSameEntry(entry, twin.files.get(path))).map(([path]) => `/${path}`),
    ...without(rest.removed, twin.rest.removed),
    ...Object.keys(rest.logs).filter((path) => String(rest.logs[path]) !== String(twin.rest.logs[path])),
    ...(rest.hosts === twin.rest.hosts ? [] : [HOSTS]),
  ];
  const unread = new Set(["/.", ...one.leftOut, ...other.leftOut]);
  const paths = new Set([...onlyIn(one, other), ...onlyIn(other, one)]);
  return [...paths].filter((path) => !unread.has(path) && !NOISE.some((noise) => noise.test(path))).sort();
}

const textOf = (state: FileState): string => (state.type === "file" ? state.text : "");

function isSame({ before, after }: FileChange): boolean {
  const told = (state: FileState): string => JSON.stringify({ ...state, version: undefined, names: undefined });
  return told(before) === told(after);
}

/** A log, or a service's own data. */
const isByService = (path: string, state: FileState): boolean =>
  state.type === "file" && (path.startsWith(LOGS) || (path.startsWith("/var/lib/") && state.owner !== "root"));

/** Leaves out what only follows from a new or removed user, folder or service. */
export function telling(changes: FileChange[], before: Inventory, after: Inventory): FileChange[] {
  const homesOnlyIn = ({ users }: Inventory, other: Inventory): string[] =>
    Object.entries(users).flatMap(([name, { home }]) => (name in other.users ? [] : [home]));
  const newHomes = homesOnlyIn(after, before);
  const hasOtherUsers = newHomes.length + homesOnlyIn(before, after).length > 0;
  const removed = new Set(changes.filter((each) => each.after.type === "missing").map(({ path }) => path));
  return changes.filter((change) => {
    const { path, isLink } = change;
    const [folder, isNew] = [posix.dirname(path), change.before.type === "missing"];
    const isOfNewUser =
      (newHomes.includes(path) && folder === "/home") ||
      (newHomes.includes(folder) && SKELETON.includes(posix.basename(path)));
    return !(
      isSame(change) ||
      removed.has(folder) ||
      isOfNewUser ||
      (path === "/etc/shadow" && hasOtherUsers) ||
      (isNew && isByService(path, change.after)) ||
      (folder === "/etc/systemd/system" && isLink)
    );
  });
}

export function fileFacts(
  { path: file, before, after, isLink }: FileChange,
  hasValue: (line: string) => boolean,
): Candidate[] {
  if (after.type === "missing") return [{ file, absent: true }];
  if (after.type === "unreadable") return [];
  const subject = after.type === "directory" ? { file, folder: true } : { file };
  const isNew = before.type !== after.type;
  // The rights and the text are those of the link's target, which has facts of its own.
  if (isNew && isLink) return [subject];
  const old = !isNew && "mode" in before ? before : { mode: USUAL_MODE[after.type], owner: "root", group: after.owner };
  const rights = [
    ...(after.owner === old.owner ? [] : [{ owner: after.owner }]),
    ...(after.group === old.group ? [] : [{ group: after.group }]),
    ...(after.mode === old.mode ? [] : [{ mode: after.mode.toString(8).padStart(4, "0") }]),
  ];
  const isPrivate = file === "/etc/shadow" || file.startsWith(LOGS);
  const parts = [...rights, ...(isPrivate ? [] : textFacts(textOf(before), textOf(after), hasValue))];
  // What is in a new folder shows that it is there.
  const isShown = after.type === "directory" && after.names.length > 0;
  return [...(isNew && !isShown ? [subject] : []), ...parts.map((part) => ({ ...subject, ...part }))];
}
