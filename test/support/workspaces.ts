// Generates whatever a snapshot can hold.
import fc from "fast-check";
import { decodeName, encodeName } from "#common/workspace/names.js";
import { directoryEntry, fileEntry, inOrder, overlay } from "#common/workspace/workspace.js";

const ODD_NAMES = [
  ...["two\nlines", "end\n", "back\\slash", "\\n", "-rf", "--help", "space ", " ", "*", "[a]", "$(x)", "'\"", "a:b"],
  ...[".wh.gone", ".wh..wh..opq", "..a", "...", "PaxHeader", "@LongLink", "\ufeffbom", "\ufffd", "日本語", "💀"],
  ...["caf\udce9", "caf\udce8", "\udcff", "\udced\udca0\udc80", "n".repeat(98), "n".repeat(255), "\udcfe".repeat(255)],
];
const ODD_TARGETS = [
  "../notes.txt",
  "../../..",
  "/etc/passwd",
  "/",
  ".",
  "a//b/",
  "./a/../b",
  `${"../".repeat(1364)}end`,
];
const ODD_MODES = [0, 0o400, 0o555, 0o777, 0o1777, 0o2755, 0o2644, 0o4755, 0o7777];

const anyBytes = (maxLength) =>
  fc
    .uint8Array({ min: 1, minLength: 1, maxLength, size: "max" })
    .map((bytes) => decodeName(Buffer.from(bytes.filter((byte) => byte !== 0x2f))));
// So few that paths often share a folder, and that one workspace often has a file where the next has a folder.
const commonNames = fc.constantFrom("a", "b", "c");
const names = fc
  .oneof(commonNames, fc.constantFrom(...ODD_NAMES), anyBytes(12), anyBytes(255))
  .filter((name) => !["", ".", ".."].includes(name));
const modes = fc.oneof(fc.constantFrom(0o644, 0o755), fc.constantFrom(...ODD_MODES), fc.nat(0o7777));
const contents = fc.uint8Array({ maxLength: 1500, size: "max" });
const files = (modes) => fc.tuple(contents, modes).map(([data, mode]) => fileEntry(Buffer.from(data), mode));
const folders = (modes) => modes.map((mode) => ({ ...directoryEntry(), mode }));
const pathsOf = (names) => fc.array(names, { minLength: 1, maxLength: 4 }).map((parts) => parts.join("/"));

export const linkEntry = (target) => ({ ...fileEntry(encodeName(target), 0o777), type: "symlink" });

function workspacesOf(names, entries, roots) {
  return fc.tuple(roots, fc.array(fc.tuple(pathsOf(names), entries), { maxLength: 12 })).map(([root, found]) => {
    const canStand = ([path, { type }]) =>
      type === "directory" || !found.some(([other]) => other.startsWith(`${path}/`));
    return overlay(new Map([[".", root], ...found.filter(canStand)]));
  });
}

const links = fc.oneof(fc.constantFrom(...ODD_TARGETS), pathsOf(names)).map(linkEntry);
const ids = fc.constantFrom(undefined, undefined, 50, 1000, 65_534);
const owned = (entries) => fc.tuple(entries, ids, ids).map(([entry, uid, gid]) => ({ ...entry, uid, gid }));
export const workspaces = workspacesOf(
  names,
  owned(fc.oneof(files(modes), folders(modes), links)),
  owned(folders(modes)),
);

/** Files and folders such as a scaffold has, which an engine may lay in a faster way. */
export const plainWorkspaces = workspacesOf(
  fc.oneof(commonNames, fc.constantFrom(".gitkeep", "..a", "-a b ", "日本語", "#(a+b)=@,~", "n".repeat(255))),
  fc.oneof(files(fc.constantFrom(0o400, 0o644, 0o777)), folders(fc.constantFrom(0o700, 0o755, 0o777))),
  fc.constant(directoryEntry()),
);

/** Every odd name, target and mode at once, so that no seed can miss one. */
export const ODD_WORKSPACE = overlay(
  new Map([
    [".", { ...directoryEntry(), mode: 0o3550 }],
    ["shared", { ...directoryEntry(), mode: 0o2770, gid: 50 }],
    ["shared/roots", fileEntry("in a setgid folder, but not of its group")],
    ["shared/theirs", { ...fileEntry("x", 0o6750), uid: 1000, gid: 50 }],
    ["shared/link", { ...linkEntry("theirs"), uid: 1000 }],
    ["gone", fileEntry("not hidden by .wh.gone")],
    [Array(8).fill("d".repeat(255)).join("/"), fileEntry("deep")],
    ...ODD_NAMES.flatMap((name, index) => [
      [name, fileEntry(String(index))],
      [`folders/${name}/${name}`, linkEntry(name)],
    ]),
    ...ODD_TARGETS.map((target, index) => [`link-${index}`, linkEntry(target)]),
    ...ODD_MODES.flatMap((mode) => [
      [`mode-${mode}`, { ...directoryEntry(), mode }],
      [`mode-${mode}/file`, fileEntry("x", mode)],
      [`mode-${mode}/folder`, directoryEntry()],
    ]),
  ]),
);

/** All that a digest covers, in a form whose differences can be read. */
export function listingOf(workspace) {
  return inOrder(workspace).map(
    ([path, { type, mode, uid = 0, gid = 0, data }]) =>
      `${JSON.stringify(path)} ${type} ${mode.toString(8)} ${uid}:${gid} ${data.toString("base64")}`,
  );
}

/** A workspace of these texts, by path. */
export const workspaceOf = (files) =>
  overlay(new Map(Object.entries(files).map(([path, text]) => [path, fileEntry(text)])));
