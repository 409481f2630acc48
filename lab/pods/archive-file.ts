import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { writeTar } from "../../common/workspace/archive.js";
import { gzipped } from "../../common/workspace/disk.js";
import type { Workspace } from "../../common/workspace/workspace.js";

/** The file appears whole and flushed to disk, or not at all. */
export async function saveStream(content: Readable, file: string, mode?: number): Promise<void> {
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await pipeline(content, createWriteStream(draft, { flush: true, mode }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

export function saveArchive(workspace: Workspace, file: string): Promise<void> {
  return saveStream(gzipped(writeTar(workspace)), file);
}
