import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "lab-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
