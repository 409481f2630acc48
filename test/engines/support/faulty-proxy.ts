// Stands before the real API server, and loses the requests that a test chooses.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { request as forward } from "node:https";
import { buffer } from "node:stream/consumers";
import { parse, stringify } from "yaml";

/** As the quota's admission plugin answers when it loses a race. */
const CONFLICT = JSON.stringify({
  kind: "Status",
  status: "Failure",
  message: 'Operation cannot be fulfilled on resourcequotas "lab": the object has been modified',
  reason: "Conflict",
  code: 409,
});

/**
 * `faultFor(request)` may answer "conflict"; or lose the request "before" the server has it, its answer "after",
 * or the rest of the answer or stream "midway". Streams are lost "after" only once `proxy.beforeLoss` is done.
 */
export async function startFaultyProxy(kubeconfig) {
  const config = parse(readFileSync(kubeconfig, "utf8"));
  const { server: target, "certificate-authority": authority } = config.clusters[0].cluster;
  const ca = readFileSync(authority);
  const onward = ({ url, method, headers }) => forward(`${target}${url}`, { method, headers, ca });
  const server = createServer(async (request, response) => {
    const fault = proxy.faultFor(request);
    if (fault === "before") return response.destroy();
    if (fault === "conflict") return response.writeHead(409, { "content-type": "application/json" }).end(CONFLICT);
    const [answer] = await once(request.pipe(onward(request)), "response");
    const body = await buffer(answer);
    if (fault === "after") return response.destroy();
    response.writeHead(answer.statusCode, { "content-type": "application/json", "content-length": body.length });
    if (fault === "midway") response.write(body.subarray(0, 10), () => response.destroy());
    else response.end(body);
  });
  server.on("upgrade", async (request, near) => {
    const fault = proxy.faultFor(request);
    if (fault === "before") return near.destroy();
    const [answer, far, head] = await once(onward(request).end(), "upgrade");
    const lose = () => [near, far].map((socket) => socket.destroy());
    for (const socket of [near, far]) socket.on("error", lose);
    if (fault === "after") return proxy.beforeLoss().then(lose);
    const headers = Object.entries(answer.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    near.write(`HTTP/1.1 101 Switching Protocols\r\n${headers.join("")}\r\n`);
    near.write(head);
    near.pipe(far).pipe(near);
    if (fault === "midway") near.on("data", () => near.bytesRead > 100_000 && lose());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  config.clusters[0].cluster = {
    server: `http://127.0.0.1:${server.address().port}`,
    "insecure-skip-tls-verify": true,
  };
  const proxy = {
    kubeconfig: `${kubeconfig}-proxied`,
    faultFor: (_request) => undefined,
    beforeLoss: async () => {},
    stop: () => server.close(),
  };
  writeFileSync(proxy.kubeconfig, stringify(config), { mode: 0o600 });
  return proxy;
}
