import { createServer, type Server } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { getRequestListener } from "@hono/node-server";
import { Access } from "./access.js";
import { createApp } from "./routes.js";
import type { Site } from "./site.js";
import { Sockets } from "./sockets.js";

export interface Certificate {
  cert: Buffer;
  key: Buffer;
}

export function createWebServer(site: Site, log: (text: string) => void, certificate?: Certificate): Server {
  const access = new Access(site);
  const sockets = new Sockets(site, access);
  const listener = getRequestListener(createApp(site, access, log).fetch);
  const server = certificate ? createTlsServer(certificate, listener) : createServer(listener);
  return server.on("upgrade", (request, connection, head) => sockets.upgrade(request, connection, head));
}
