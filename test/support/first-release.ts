import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./folders.js";

export const FIRST_RELEASE = join(ROOT, "test/fixtures/first-release");

/** Fills this state folder with the release's. */
export function withFirstRelease(lab) {
  cpSync(join(FIRST_RELEASE, "state"), lab.home, { recursive: true });
  return lab;
}

export const printed = (name) => readFileSync(join(FIRST_RELEASE, "printed", name), "utf8").trimEnd();

/** Each line as the release printed it, and after it the column of given steps. */
export const GRADES_CSV = printed("grades.csv")
  .split("\n")
  .map((line, index) => `${line},${["given steps", "", "1", "", ""][index]}`)
  .join("\n");
