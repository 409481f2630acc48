import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Code that the tests call directly gets a state folder of its own. */
export default async function setUp() {
  const home = mkdtempSync(join(tmpdir(), "lab-test-"));
  process.env.LAB_HOME = home;
  return () => rmSync(home, { recursive: true, force: true });
}
