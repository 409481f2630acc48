import { posix } from "node:path";
import { Readable } from "node:stream";
import { extract, type Header, pack } from "tar-stream";
import { InputError, LabError, messageOf } from "../errors.js";
import { oneLine, shorten } from "../text.js";
import { Allowance } from "./limits.js";
import { type Entry, inOrder, overlay, type Workspace } from "./workspace.js";

export class BrokenArchive extends InputError {
  constructor(reason: string) {
    super(`The archive cannot be read: ${reason}.`, "Make it again with `tar -czf work.tar.gz -C WORKSPACE .`");
  }
}

const END_MARK_BYTES = 1024;
const ENTRY_TYPES: Partial<Record<Header["type"], Entry["type"]>> = {
  file: "file",
  "contiguous-file": "file",
  directory: "directory",
  symlink: "symlink",
};

function safePath(name: string): string {
  if (name.startsWith("/") || name.includes("\0") || name.split("/").includes("..")) {
    throw new BrokenArchive(`its entry ${shorten(oneLine(name), 120)} points outside the workspace`);
  }
  return posix.normalize(name).replace(/\/$/, "");
}

/** Calls `visit` for each entry; content that it leaves unread is skipped. A cut-off tar is refused. */
export async function scanTar(
  source: Readable,
  visit: (path: string, header: Header, content: AsyncIterable<Uint8Array>) => Promise<void> | void,
): Promise<void> {
  const entries = extract();
  let tail: Buffer = Buffer.alloc(0);
  source.on("data", (chunk: Buffer) => {
    tail = (chunk.length >= END_MARK_BYTES ? chunk : Buffer.concat([tail, chunk])).subarray(-END_MARK_BYTES);
  });
  source.on("error", (error) => entries.destroy(error));
  source.pipe(entries as unknown as NodeJS.WritableStream);
  try {
    for await (const entry of entries) {
      await visit(safePath(entry.header.name), entry.header, entry as AsyncIterable<Uint8Array>);
      entry.resume();
    }
  } catch (error) {
    throw error instanceof LabError ? error : new BrokenArchive(messageOf(error).replace(/\.$/, ""));
  } finally {
    source.destroy();
  }
  if (!tail.equals(Buffer.alloc(END_MARK_BYTES))) throw new BrokenArchive("it ends too early");
}

async function readContent(content: AsyncIterable<Uint8Array>, size: number): Promise<Buffer> {
  const data = Buffer.alloc(size);
  let filled = 0;
  for await (const chunk of content) {
    data.set(chunk, filled);
    filled += chunk.length;
  }
  return data;
}

/** FIFOs and devices hold no work and are left out; a hard link becomes a copy. */
export async function readTar(source: Readable, wanted = (_path: string): boolean => true): Promise<Workspace> {
  const found: Workspace = new Map();
  const allowance = new Allowance();
  await scanTar(source, async (path, header, content) => {
    if (!wanted(path)) return;
    const original = header.type === "link" ? found.get(safePath(header.linkname)) : undefined;
    const type = ENTRY_TYPES[header.type];
    allowance.take(path, original?.data.length ?? header.size);
    if (original) found.set(path, original);
    else if (header.type === null) throw new BrokenArchive(`${oneLine(path)} is sparse or of an unknown type`);
    if (!type) return;
    const data =
      type === "symlink"
        ? Buffer.from(header.linkname ?? "")
        : await readContent(content, type === "file" ? header.size : 0);
    if (type === "symlink" && data.length === 0) throw new BrokenArchive(`the link ${oneLine(path)} has no target`);
    found.set(path, { type, mode: type === "symlink" ? 0o777 : header.mode & 0o7777, mtime: header.mtime, data });
  });
  const workspace = overlay(found);
  for (const path of workspace.keys()) {
    if (workspace.get(posix.dirname(path))?.type !== "directory") {
      throw new BrokenArchive(`its entry ${shorten(oneLine(path), 120)} lies under a link or a file`);
    }
  }
  return workspace;
}

/** The part of `workspace` under `folder`, as a workspace of its own. */
export function within(workspace: Workspace, folder: string): Workspace {
  const inside = [...workspace].filter(([path]) => path === folder || path.startsWith(`${folder}/`));
  return overlay(new Map(inside.map(([path, entry]) => [path.slice(folder.length + 1) || ".", entry])));
}

export function writeTar(workspace: Workspace): Readable {
  return writeEntries(inOrder(workspace));
}

export function writeEntries(entries: Iterable<[string, Entry]> | AsyncIterable<[string, Entry]>): Readable {
  const tar = pack();
  const add = async (): Promise<void> => {
    for await (const [path, { type, mode, mtime, data }] of entries) {
      const header = { name: path === "." ? "./" : `./${path}`, type, mode, mtime };
      await new Promise<void>((resolve, reject) => {
        const done = (error?: Error | null): void => (error ? reject(error) : resolve());
        if (type === "file") tar.entry(header, data, done);
        else tar.entry({ ...header, linkname: data.toString() }, done);
      });
    }
    tar.finalize();
  };
  add().catch((error: Error) => tar.destroy(error));
  return Readable.from(tar as AsyncIterable<Uint8Array>, { objectMode: false });
}
