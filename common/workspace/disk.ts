import { createReadStream, lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import { codeOf, InputError, messageOf } from "../errors.js";
import { readTar, within } from "./archive.js";
import { Allowance } from "./limits.js";
import { decodeName, encodeName } from "./names.js";
import type { Workspace } from "./workspace.js";

export function readFolder(root: string, skippedNames: string[] = []): Workspace {
  const workspace: Workspace = new Map();
  const allowance = new Allowance();
  const visit = (path: string): void => {
    const place = encodeName(join(root, path));
    const info = path === "." ? statSync(place) : lstatSync(place);
    const { mtime } = info;
    const mode = info.mode & 0o7777;
    allowance.take(path, info.isFile() ? info.size : 0);
    if (info.isFile()) workspace.set(path, { type: "file", mode, mtime, data: readFileSync(place) });
    if (info.isSymbolicLink()) {
      workspace.set(path, { type: "symlink", mode: 0o777, mtime, data: readlinkSync(place, "buffer") });
    }
    if (info.isDirectory()) {
      workspace.set(path, { type: "directory", mode, mtime, data: Buffer.alloc(0) });
      const names = readdirSync(place, "buffer").map(decodeName);
      for (const name of names) if (!skippedNames.includes(name)) visit(posix.join(path, name));
    }
  };
  visit(".");
  return workspace;
}

// Both pipelines hand their errors to the stream that is returned.
export function readArchive(file: string): Promise<Workspace> {
  return readTar(pipeline(createReadStream(file), createGunzip(), () => {}));
}

export function gzipped(tar: Readable): Readable {
  return pipeline(tar, createGzip({ level: 3 }), () => {});
}

/** People often pack the workspace's folder itself, and not its contents. */
function unwrapped(workspace: Workspace, root: string): Workspace {
  const holdsAll = (folder: string): boolean =>
    workspace.get(folder)?.type === "directory" &&
    [...workspace.keys()].every(
      (path) =>
        path === "." ||
        `${folder}/`.startsWith(`${path}/`) ||
        path.startsWith(`${folder}/`) ||
        /^(__MACOSX|\._|\.DS_Store)/.test(path),
    );
  const wrapper = [root.slice(1), posix.basename(root)].find(holdsAll);
  return wrapper ? within(workspace, wrapper) : workspace;
}

/** A folder or tar.gz that holds the work meant for `root`. */
export async function readSubmission(path: string, root: string): Promise<Workspace> {
  try {
    const info = statSync(path);
    if (info.isDirectory()) return unwrapped(readFolder(path), root);
    if (info.isFile()) return unwrapped(await readArchive(path), root);
    throw new InputError(`${path} is neither a folder nor a file.`, "Name a folder or a tar.gz.");
  } catch (error) {
    if (!codeOf(error)) throw error;
    const reason = codeOf(error) === "ENOENT" ? "there is no such file or folder" : messageOf(error);
    throw new InputError(`Cannot read ${path}: ${reason}.`, "Name a folder or a tar.gz that you can read.");
  }
}
