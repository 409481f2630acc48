import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { atEnd } from "./at-end.js";

export const ROOT = resolve(import.meta.dirname, "../..");

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "lab-test-"));
  atEnd(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A new folder with these files. */
export function folderWith(files) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export const fileWith = (name, content) => join(folderWith({ [name]: content }), name);

export const rewrite = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));

export function copyOf(source) {
  const folder = scratchFolder();
  cpSync(source, folder, { recursive: true });
  return folder;
}
