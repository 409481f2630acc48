// Windows reaches Docker through a named pipe, which closes in both directions or not at all.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { beforeAll, describe } from "vitest";
import { scratchFolder } from "#support/folders.js";
import { DOCKER_HOST } from "#support/lab.js";
import { describeEngine } from "./support/conformance.js";

const pipe = join(scratchFolder(), "pipe");

describe.runIf(DOCKER_HOST.startsWith("unix://"))("through a transport without half-close", () => {
  beforeAll(async () => {
    const server = createServer((client) => {
      const engine = connect(DOCKER_HOST.slice("unix://".length));
      const close = () => [client, engine].map((socket) => socket.destroy());
      client.on("end", close).on("error", close).pipe(engine).on("error", close).pipe(client);
    });
    await once(server.listen(pipe), "listening");
    process.env.DOCKER_HOST = `npipe://${pipe}`;
    return () => void server.close();
  });

  describeEngine({ name: "docker" });
});
