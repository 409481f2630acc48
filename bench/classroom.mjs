import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { $ } from "zx";
import { fileEntry, overlay } from "../dist/common/workspace/workspace.js";
import { replaceWorkspace } from "../dist/lab/engines/live-workspace.js";
import { attemptsOf } from "../dist/lab/model/attempt.js";
import { Course } from "../dist/lab/model/course.js";
import { App } from "../dist/lab/runtime/app.js";
import { BIN, engine, freePort, inNewHome, lab, seconds } from "./harness.mjs";

/** `work` is given the seconds that `lab class up` took. */
export function inNewClass(ids, work, exercise = "ansplug") {
  return inNewHome(async (home) => {
    writeFileSync(join(home, "roster.csv"), `id\n${ids.join("\n")}\n`);
    try {
      await work(await seconds(() => lab("class", "up", join(home, "roster.csv"), "--exercise", exercise)));
    } finally {
      await lab("class", "down", "--purge", "--no-grade", "--yes");
    }
  });
}

export async function startServer() {
  const port = await freePort();
  const ports = ["--port", port, "--web-port", await freePort()];
  const server = $({ quiet: true, nothrow: true })`exec node ${BIN} class serve ${ports}`;
  const [greeting] = await once(server.stdout, "data");
  return {
    port,
    boardLink: /\S+\/board#\w+/.exec(greeting)[0],
    async stop() {
      await server.kill();
      await server;
    },
  };
}

export async function whileServing(work) {
  const server = await startServer();
  return work().finally(server.stop);
}

/** Gives each learner a solved workspace in which these files differ from everyone else's. */
export async function writeWork(solved, differing) {
  const course = Course.open(new App());
  const pods = attemptsOf(course, course.ids()).map(({ pod }) => pod);
  for (const pod of pods) {
    const { name } = pod;
    const own = new Map(differing.map((path) => [path, fileEntry(`${solved.get(path).data}# ${name}\n`)]));
    if (!(await replaceWorkspace(engine, pod.address(), overlay(solved, own)))) throw new Error(`${name} got no work`);
  }
  return pods;
}
