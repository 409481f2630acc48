import { createReadStream, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats, statSync } from "node:fs";
import { join, posix } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import { readTar } from "./archive.js";
import { Allowance } from "./limits.js";
import type { Listed } from "./listing.js";
import { decodeName, encodeName } from "./names.js";
import type { Workspace } from "./workspace.js";

/** Goes into a folder only if `visit` returns true for it. */
function walk(
  root: string,
  visit: (path: string, entry: Listed, info: Stats, place: Buffer) => boolean,
  path = ".",
): void {
  const place = encodeName(join(root, path));
  const info = path === "." ? statSync(place) : lstatSync(place);
  const type = info.isFile() ? "file" : info.isDirectory() ? "directory" : info.isSymbolicLink() && "symlink";
  if (!type || !visit(path, { type, size: type === "file" ? info.size : 0 }, info, place) || type !== "directory")
    return;
  for (const name of readdirSync(place, "buffer")) walk(root, visit, posix.join(path, decodeName(name)));
}

/** Nothing is read from a folder that is not `wanted`. */
export function readFolder(root: string, wanted = (_path: string): boolean => true): Workspace {
  const workspace: Workspace = new Map();
  const allowance = new Allowance();
  walk(root, (path, entry, { mode, mtime }, place) => {
    if (path !== "." && !wanted(path)) return false;
    allowance.take(path, entry);
    const { type } = entry;
    if (type === "symlink") workspace.set(path, { type, mode: 0o777, mtime, data: readlinkSync(place, "buffer") });
    else
      workspace.set(path, {
        type,
        mode: mode & 0o7777,
        mtime,
        data: type === "file" ? readFileSync(place) : Buffer.alloc(0),
      });
    return true;
  });
  return workspace;
}

// Both pipelines hand their errors to the stream that is returned.
export function readArchive(file: string): Promise<Workspace> {
  return readTar(pipeline(createReadStream(file), createGunzip(), () => {}));
}

export function gzipped(tar: Readable): Readable {
  return pipeline(tar, createGzip({ level: 3 }), () => {});
}
