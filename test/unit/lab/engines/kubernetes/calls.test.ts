import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { connect } from "#lab/engines/connect.js";
import { scratchFolder } from "#support/folders.js";

const kubeconfig = join(scratchFolder(), "kubeconfig");

// A real cluster cannot be made to throttle on cue, so this one test plays the API server.
test("throttling and a dropped connection are retried", async () => {
  const answers = [
    (response) => response.writeHead(429, { "Retry-After": "1" }).end(),
    (response) => response.destroy(),
    (response) => response.socket.resetAndDestroy(),
    (response) => response.writeHead(200).write("{", () => response.destroy()),
    (response) => response.writeHead(200, { "Content-Length": 99 }).write("{", () => response.destroy()),
    (response) =>
      response
        .writeHead(200, { "Content-Type": "application/json" })
        .end('{"items": [{"spec": {"scopes": ["Terminating"], "hard": {"pods": "5"}}}]}'),
  ];
  const server = createServer((_request, response) => answers.shift()(response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const cluster = { server: `http://127.0.0.1:${server.address().port}`, "insecure-skip-tls-verify": true };
  const config = {
    "current-context": "a",
    clusters: [{ name: "a", cluster }],
    users: [{ name: "a", user: {} }],
    contexts: [{ name: "a", context: { cluster: "a", user: "a" } }],
  };
  writeFileSync(kubeconfig, JSON.stringify(config));
  vi.stubEnv("KUBECONFIG", kubeconfig);
  expect(await (await connect({ name: "kubernetes" })).capacity()).toBe(5);
  server.close();
});
