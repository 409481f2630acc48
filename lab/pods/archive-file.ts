import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { compress } from "../../grader/workspace/disk.js";
import type { Workspace } from "../../grader/workspace/workspace.js";

/** The file appears whole and flushed to disk, or not at all. */
export async function saveArchive(workspace: Workspace, file: string): Promise<void> {
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await pipeline(compress(workspace), createWriteStream(draft, { flush: true }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
