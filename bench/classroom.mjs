import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { $ } from "zx";
import { fileEntry, overlay } from "../dist/common/workspace/workspace.js";
import { App } from "../dist/lab/app/app.js";
import { Classroom } from "../dist/lab/app/class/classroom.js";
import { replaceWorkspace } from "../dist/lab/engines/live-workspace.js";
import { BIN, engine, freePort, inNewHome, lab, seconds } from "./harness.mjs";

/** `work` is given the seconds that `lab class up` took. */
export function inNewClass(ids, work) {
  return inNewHome(async (home) => {
    writeFileSync(join(home, "roster.csv"), `id\n${ids.join("\n")}\n`);
    try {
      await work(await seconds(() => lab("class", "up", join(home, "roster.csv"))));
    } finally {
      await lab("class", "down", "--purge", "--no-grade", "--yes");
    }
  });
}

export async function whileServing(work) {
  const ports = ["--port", await freePort(), "--web-port", await freePort()];
  const server = $({ quiet: true, nothrow: true })`exec node ${BIN} class serve ${ports}`;
  try {
    await once(server.stdout, "data");
    return await work();
  } finally {
    await server.kill();
    await server;
  }
}

/** Gives each learner a solved workspace in which these files differ from everyone else's. */
export async function layWork(solved, differing) {
  const classroom = Classroom.open(new App());
  const pods = classroom.ids.map((id) => classroom.learner(id).pod);
  for (const { address, name } of pods) {
    const own = new Map(differing.map((path) => [path, fileEntry(`${solved.get(path).data}# ${name}\n`)]));
    if (!(await replaceWorkspace(engine, address, overlay(solved, own)))) throw new Error(`${name} got no work`);
  }
  return pods;
}
