import { SILENT } from "#common/progress.js";
import { fileEntry, overlay } from "#common/workspace/workspace.js";
import { connect } from "#lab/engines/connect.js";
import { NO_NEEDS } from "#lab/engines/engine.js";
import { startingWorkspace } from "#lab/exercises/solved.js";
import { ansplug } from "./solution.js";

export const engine = await connect({ name: "docker" });
export const image = await engine.provideImage(NO_NEEDS, SILENT);
export const openSandbox = () => engine.openSandbox(image);

/** The solved workspace, with these files replaced. */
export async function solvedWith(files = {}) {
  const solved = await startingWorkspace(ansplug, 8, engine, image, SILENT);
  return overlay(solved, new Map(Object.entries(files).map(([path, text]) => [path, fileEntry(text)])));
}

/** The solved workspace, with a step 3 that writes out the right table and never calls its filter. */
export function withTypedInPorts() {
  const table = "cache1 443 system\\ndb1 5432 user\\nweb1 8080 user\\nweb2 9090 user";
  return solvedWith({
    "ports.yml": `- hosts: localhost\n  gather_facts: false\n  tasks:\n    - copy: {dest: out/ports.txt, content: "${table}"}\n`,
  });
}
