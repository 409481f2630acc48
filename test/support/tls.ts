import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { execa } from "execa";
import { atEnd } from "./at-end.js";
import { scratchFolder } from "./folders.js";
import { freePort } from "./ports.js";

/** The files of a self-signed certificate for 127.0.0.1. */
export async function newCertificate() {
  const folder = scratchFolder();
  const [tlsCert, tlsKey] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const subject = ["-subj", "/CN=lab", "-addext", "subjectAltName=IP:127.0.0.1"];
  const files = ["-out", tlsCert, "-keyout", tlsKey];
  await execa("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files]);
  return { tlsCert, tlsKey };
}

/** A reverse proxy with TLS, in front of this port of 127.0.0.1. It adds these headers, and notes each address in `asked`. */
export async function tlsProxy(port: number, added = {}) {
  const { tlsCert, tlsKey } = await newCertificate();
  const asked: string[] = [];
  const server = createServer({ cert: readFileSync(tlsCert), key: readFileSync(tlsKey) }, (near, response) => {
    asked.push(near.url);
    const options = { host: "127.0.0.1", port, method: near.method, path: near.url };
    const far = request({ ...options, headers: { ...near.headers, ...added } }, (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode, answer.headers), () => {}),
    );
    near.pipe(far.on("error", () => response.destroy()));
  });
  server.on("upgrade", ({ url, headers }, near) => {
    asked.push(url);
    const far = connect(port, "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(near, far, near, () => {});
  });
  const ownPort = await freePort();
  await once(server.listen(ownPort, "127.0.0.1"), "listening");
  atEnd(() => server.close().closeAllConnections());
  return { url: `https://127.0.0.1:${ownPort}`, asked };
}
