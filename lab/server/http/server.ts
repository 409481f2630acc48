import { createServer, type Server } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { getRequestListener } from "@hono/node-server";
import { Access } from "./access.js";
import { createRoutes } from "./routes.js";
import type { Site } from "./site.js";
import { Sockets } from "./sockets.js";

export interface Certificate {
  cert: Buffer;
  key: Buffer;
}

export function createWebServer(site: Site, certificate?: Certificate): Server {
  const access = new Access(site);
  const sockets = new Sockets(site, access);
  const listener = getRequestListener(createRoutes(site, access).fetch);
  const server = certificate ? createTlsServer(certificate, listener) : createServer(listener);
  return server.on("upgrade", (request, connection, head) => sockets.upgrade(request, connection, head));
}
