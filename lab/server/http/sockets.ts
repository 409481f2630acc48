import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { INSTRUCTOR } from "../../app/access.js";
import { CLASS } from "../../app/events.js";
import { logFailure } from "../log.js";
import type { Access } from "./access.js";
import { boardFeed, sendChanges } from "./feed.js";
import { HttpError, refusalFor } from "./refusal.js";
import { Shell } from "./shell.js";
import type { Site } from "./site.js";
import { progressView } from "./views.js";

const PING_EVERY_MS = 30_000;
const MAX_SOCKETS_PER_PERSON = 16;
const MAX_MESSAGE_BYTES = 1 << 20;
const POLICY_VIOLATION = 1008;
const SERVER_ERROR = 1011;

interface Route {
  holder: string;
  /** Throws once the credentials no longer hold. */
  authorize(): unknown;
  serve(socket: WebSocket): Promise<void>;
}

export class Sockets {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  private readonly holders = new Map<WebSocket, string>();
  private readonly shells = new Map<string, Promise<Shell>>();

  constructor(
    private readonly site: Site,
    private readonly access: Access,
  ) {}

  async upgrade(request: IncomingMessage, connection: Duplex, head: Buffer): Promise<void> {
    connection.on("error", () => {});
    try {
      this.access.requireOwnSite(request);
      const route = this.routeFor(request);
      route.authorize();
      await this.access.spend(route.holder);
      if ([...this.holders.values()].filter((holder) => holder === route.holder).length >= MAX_SOCKETS_PER_PERSON) {
        throw new HttpError(429, "You have too many pages open.", "Close some.");
      }
      this.server.handleUpgrade(request, connection, head, (socket) => this.keep(socket, route));
    } catch (error) {
      logFailure("A socket", error);
      const { status } = refusalFor(error);
      connection.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
  }

  private routeFor(request: IncomingMessage): Route {
    const { site, access } = this;
    const { classroom } = site;
    const { pathname, searchParams } = new URL(request.url ?? "", site.url);
    if (classroom && pathname === "/api/class/live") {
      return {
        holder: INSTRUCTOR,
        authorize: () => access.require(request, "instructor"),
        serve: (socket) => sendChanges(socket, [site.app.events], boardFeed(classroom)),
      };
    }
    const [, encoded, kind] = /^\/api\/pods\/([^/]+)\/(live|terminal)$/.exec(pathname) ?? [];
    if (!encoded) throw new HttpError(404, "There is no such socket.", "Reload the page.");
    const id = decodeURIComponent(encoded);
    const live = async (socket: WebSocket): Promise<void> => {
      const { key } = site.learner(id).pod;
      const view = (): object => progressView(site.learner(id), searchParams.get("lang"));
      return sendChanges(socket, [site.app.events, site.app.arrivals], {
        isOutdatedBy: (topic) => topic === key,
        view,
      });
    };
    return {
      holder: id,
      authorize: () => access.requirePod(request, id),
      serve: kind === "live" ? live : (socket) => this.attachShell(socket, id),
    };
  }

  private keep(socket: WebSocket, { holder, authorize, serve }: Route): void {
    this.holders.set(socket, holder);
    const unsubscribe = this.site.app.events.subscribe((topic) => {
      try {
        if (topic === CLASS) authorize();
      } catch {
        socket.close(POLICY_VIOLATION);
      }
    });
    // Keeps proxies from closing a quiet socket, and finds out about dead ones.
    const ping = setInterval(() => socket.ping(), PING_EVERY_MS);
    socket
      .on("error", () => {})
      .on("close", () => {
        unsubscribe();
        clearInterval(ping);
        this.holders.delete(socket);
      });
    serve(socket).catch((error) => {
      logFailure(`${holder}: a socket`, error);
      socket.close(SERVER_ERROR);
    });
  }

  private async attachShell(socket: WebSocket, id: string): Promise<void> {
    const forget = (): void => void this.shells.delete(id);
    const learner = this.site.learner(id);
    const opening = this.shells.get(id) ?? this.site.wake(learner).then(() => Shell.open(learner, forget));
    this.shells.set(id, opening);
    // What is typed while the shell starts waits in the socket.
    socket.pause();
    try {
      const shell = await opening;
      if (socket.readyState === socket.OPEN) shell.attach(socket);
    } catch (error) {
      forget();
      socket.send(JSON.stringify(refusalFor(error).body));
      throw error;
    } finally {
      socket.resume();
    }
  }
}
