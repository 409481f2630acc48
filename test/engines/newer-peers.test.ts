import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "vitest";
import { atEnd } from "#support/at-end.js";
import { newClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { logsExercise } from "#support/exercises.js";
import { scratchFolder } from "#support/folders.js";
import { DOCKER_HOST } from "#support/lab.js";
import { BIN } from "#support/state.js";

test("the server says so when an engine does not report the pods' sizes", async () => {
  // The real engine, but for its answer on disk use, which has none of the known fields.
  const engine = createServer({ allowHalfOpen: true }, (client) => {
    const real = connect({ path: DOCKER_HOST.slice("unix://".length), allowHalfOpen: true });
    client.on("data", (chunk) => real.write(chunk.toString("latin1").replace("/system/df ", "/version "), "latin1"));
    client.on("end", () => real.end()).on("error", () => real.destroy());
    real.on("error", () => client.destroy()).pipe(client);
  });
  const socket = join(scratchFolder(), "engine.sock");
  await once(engine.listen(socket), "listening");
  atEnd(() => engine.close());
  const room = await newClass({ bin: BIN });
  room.env.DOCKER_HOST = `unix://${socket}`;
  await room.enrol("id\nann\n", "--exercise", logsExercise());
  await room.serve();
  await eventually(() => room.output).toContain("The disk limit is off");
});
