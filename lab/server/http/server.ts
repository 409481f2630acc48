import { createServer, type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { Duplex } from "node:stream";
import { getRequestListener } from "@hono/node-server";
import { type WebSocket, WebSocketServer } from "ws";
import type { Browser } from "../../people/sign-ins.js";
import { CLASS } from "../../runtime/events.js";
import { logFailure } from "../log.js";
import { Access } from "./access.js";
import { browserOf } from "./cookies.js";
import { Previews } from "./previews.js";
import { HttpError, refusalFor } from "./refusal.js";
import { createRoutes } from "./routes.js";
import type { Site } from "./site.js";
import { type Admission, socketRoutes } from "./socket-routes.js";

const PING_EVERY_MS = 30_000;
/** A page holds up to six, and one for each machine whose terminal it has opened. Each machine's are counted apart. */
const MAX_SOCKETS_PER_PERSON = 30;
const MAX_MESSAGE_BYTES = 1 << 20;
const POLICY_VIOLATION = 1008;
const SERVER_ERROR = 1011;

export interface Certificate {
  cert: Buffer;
  key: Buffer;
}

/** Serves a socket for as long as its sign-in lasts, and its person has the right to it. */
function keep(site: Site, browser: Browser, socket: WebSocket, { holder, authorize, serve }: Admission): void {
  const check = (): void => {
    try {
      authorize();
    } catch {
      socket.close(POLICY_VIOLATION);
    }
  };
  const unsubscribe = site.app.events.subscribe((topic) => topic === CLASS && check());
  const unwatch = site.signIns.watchEnd(browser, check);
  // Keeps proxies from closing a quiet socket, and finds out about dead ones.
  const ping = setInterval(() => socket.ping(), PING_EVERY_MS);
  socket.on("error", () => {});
  for (const stop of [unsubscribe, unwatch, () => clearInterval(ping)]) socket.on("close", stop);
  serve(socket).catch((error) => {
    // A view may be the first to find that its person has lost the right to it.
    check();
    if (socket.readyState === socket.CLOSING) return;
    logFailure(`${holder}: a socket`, error);
    socket.close(SERVER_ERROR);
  });
}

function acceptSockets(server: Server, site: Site, access: Access, previews: Previews): Server {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const routes = new Map(Object.entries(socketRoutes(site, access, previews)));
  const owners = new WeakMap<WebSocket, string>();
  return server.on("upgrade", async (request: IncomingMessage, connection: Duplex, head: Buffer) => {
    connection.on("error", () => {});
    try {
      access.requireOwnSite(request);
      const { pathname, searchParams: query } = new URL(request.url ?? "", site.url);
      const [start = "", id = "", machine] = /^\/api\/pods\/([^/]+)(?:\/machines\/([^/]+))?/.exec(pathname) ?? [];
      const pattern = start && `/api/pods/:id${machine ? "/machines/:machine" : ""}`;
      const route = routes.get(pathname.replace(start, pattern));
      if (!route) throw new HttpError(404, "There is no such socket.", "Reload the page.");
      const admission = route({ request, query, id: decodeURIComponent(id), machine });
      await access.spend(admission.holder);
      admission.authorize();
      const owner = JSON.stringify([admission.holder, machine]);
      if ([...sockets.clients].filter((each) => owners.get(each) === owner).length >= MAX_SOCKETS_PER_PERSON)
        throw new HttpError(429, "You have too many pages open.", "Close some.");
      sockets.handleUpgrade(request, connection, head, (socket) => {
        owners.set(socket, owner);
        keep(site, browserOf(site, request), socket, admission);
      });
    } catch (error) {
      logFailure("A socket", error);
      const { status } = refusalFor(error);
      connection.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
  });
}

export function createWebServer(site: Site, certificate?: Certificate): Server {
  const [access, previews] = [new Access(site), new Previews(site)];
  const listener = getRequestListener(createRoutes(site, access, previews).fetch);
  const server = certificate ? createTlsServer(certificate, listener) : createServer(listener);
  return acceptSockets(server, site, access, previews);
}
