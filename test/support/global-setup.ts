import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
// The tests import the build.
import "../../scripts/prepare.mjs";

/** No test touches the state folder of whoever runs it. */
export default async function setUp() {
  const home = mkdtempSync(join(tmpdir(), "lab-test-"));
  process.env.LAB_HOME = home;
  return () => rmSync(home, { recursive: true, force: true });
}
