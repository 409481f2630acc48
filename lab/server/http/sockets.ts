import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { languageNamed } from "../../../common/language/catalogues.js";
import type { Language } from "../../../common/language/message.js";
import type { Attempt } from "../../model/attempt.js";
import type { Course } from "../../model/course.js";
import { presentAssignment } from "../../model/pod-names.js";
import { membersSeenBy, namedBy, type Staff, staffActor } from "../../people/access.js";
import { waitingHands } from "../../people/hands.js";
import { Visit } from "../../people/visit.js";
import { CLASS, HANDS } from "../../runtime/events.js";
import { requireMachine } from "../../workspace/machines.js";
import { pageLanguage } from "../../workspace/notice.js";
import { openMachineShell, openPodShell } from "../../workspace/shells.js";
import { logFailure } from "../log.js";
import type { Access } from "./access.js";
import type { HandQueue } from "./api.js";
import { courseFeed, gradebookFeed } from "./course-feeds.js";
import { boardFeed, type Feed, sendChanges } from "./feed.js";
import { BOARD } from "./language.js";
import { HttpError, refusalFor } from "./refusal.js";
import { Shell } from "./shell.js";
import type { Site } from "./site.js";
import { REASON } from "./staff.js";
import { handView, languageCodeFor, progressView } from "./views.js";

const PING_EVERY_MS = 30_000;
/** A page holds up to four, and one for each machine whose terminal it has opened. Each machine's are counted apart. */
const MAX_SOCKETS_PER_PERSON = 24;
const MAX_MESSAGE_BYTES = 1 << 20;
const POLICY_VIOLATION = 1008;
const SERVER_ERROR = 1011;

/** Under /api/class. They are open to TAs, so each keeps to the learners whom the asker may see. */
const CLASS_SOCKETS = ["live", "gradebook", "hands", "terminal"] as const;
/** Under /api/pods/ID, for the pod's learner alone. */
const POD_SOCKETS = ["live", "hand", "terminal"] as const;

/** No other path is upgraded, so a test can go through them all. */
export const SOCKETS = [
  "/api/course/live",
  ...CLASS_SOCKETS.map((kind) => `/api/class/${kind}`),
  ...POD_SOCKETS.map((kind) => `/api/pods/:id/${kind}`),
  "/api/pods/:id/machines/:machine/terminal",
];

const noSuchSocket = (): HttpError => new HttpError(404, "There is no such socket.", "Reload the page.");

const isAboutHands = (topic: string): boolean => topic === HANDS || topic === CLASS;

interface Route {
  holder: string;
  machine?: string;
  /** Throws once the credentials no longer hold. */
  authorize(): unknown;
  serve(socket: WebSocket): Promise<void>;
}

export class Sockets {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  private readonly routes = new Map<WebSocket, Route>();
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
      const isAlike = ({ holder, machine }: Route): boolean => holder === route.holder && machine === route.machine;
      if ([...this.routes.values()].filter(isAlike).length >= MAX_SOCKETS_PER_PERSON) {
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
    const { course, url } = this.site;
    const { pathname, searchParams } = new URL(request.url ?? "", url);
    const pattern = pathname
      .replace(/(?<=^\/api\/pods\/)[^/]+/, ":id")
      .replace(/(?<=:id\/machines\/)[^/]+/, ":machine");
    if (!SOCKETS.includes(pattern)) throw noSuchSocket();
    const classKind = CLASS_SOCKETS.find((kind) => pathname === `/api/class/${kind}`);
    if (course && classKind) return this.classRoute(request, course, classKind, searchParams);
    if (course && pathname === "/api/course/live") return this.courseRoute(request, course, searchParams);
    const [, encoded, machine, last] =
      /^\/api\/pods\/([^/]+)\/(?:machines\/([^/]+)\/(?=terminal))?(\w+)$/.exec(pathname) ?? [];
    const podKind = POD_SOCKETS.find((kind) => kind === last);
    if (!encoded || !podKind) throw noSuchSocket();
    return this.podRoute(request, decodeURIComponent(encoded), podKind, searchParams, machine);
  }

  private classRoute(
    request: IncomingMessage,
    course: Course,
    kind: (typeof CLASS_SOCKETS)[number],
    query: URLSearchParams,
  ): Route {
    const { events } = this.site.app;
    const staff = (): Staff => this.access.requireStaff(request);
    const { holder } = staff();
    if (kind === "terminal") return this.visitRoute(course, staff, query);
    if (kind === "gradebook")
      return {
        holder,
        authorize: staff,
        serve: (socket) => sendChanges(socket, [events], gradebookFeed(course, staff)),
      };
    const feed = (): Feed =>
      kind === "live"
        ? boardFeed(course, presentAssignment(course, query.get("exercise") ?? undefined).name, () =>
            membersSeenBy(course, staff()),
          )
        : { isOutdatedBy: isAboutHands, view: (): HandQueue => ({ hands: waitingHands(course, staff()) }) };
    return { holder, authorize: staff, serve: async (socket) => sendChanges(socket, [events], feed()) };
  }

  private courseRoute(request: IncomingMessage, course: Course, query: URLSearchParams): Route {
    const authorize = (): string => this.access.requireLearner(request);
    const holder = authorize();
    const serve: Route["serve"] = (socket) =>
      sendChanges(socket, [this.site.app.events], courseFeed(course, holder, query.get("lang") ?? ""));
    return { holder, authorize, serve };
  }

  private visitRoute(course: Course, staff: () => Staff, query: URLSearchParams): Route {
    const name = query.get("pod") ?? "";
    const authorize = (): unknown => namedBy(course, staff(), [this.site.ownerOf(name) ?? name]);
    authorize();
    const { holder } = staff();
    const attempt = this.site.attempt(name, holder);
    const actor = staffActor(staff(), query.get("reason") ?? undefined);
    if (!REASON.safeParse(actor.reason).success) throw new HttpError(400, "The reason is too long.", "Shorten it.");
    const visit = new Visit(course, staff(), attempt, actor);
    return { holder, authorize, serve: (socket) => this.attachShell(socket, attempt, undefined, visit) };
  }

  private podRoute(
    request: IncomingMessage,
    asked: string,
    kind: (typeof POD_SOCKETS)[number],
    query: URLSearchParams,
    machine?: string,
  ): Route {
    const { site, access } = this;
    const holder = access.requirePod(request, asked);
    const first = site.attempt(asked, holder);
    // A plain id may come to mean another exercise while the socket is open.
    const name = site.course ? first.name : asked;
    const attempt = (): Attempt => site.attempt(name, holder);
    if (machine) requireMachine(first, machine);
    const { key } = first.pod;
    const { events, liveVerdicts } = site.app;
    const serve: Record<typeof kind, Route["serve"]> = {
      async live(socket) {
        if (query.has("lang")) first.setNote("language", languageCodeFor(first, query.get("lang")));
        return sendChanges(socket, [events, liveVerdicts], {
          isOutdatedBy: (topic) => topic === key,
          view: () => progressView(attempt(), query.get("lang")),
        });
      },
      hand: (socket) => sendChanges(socket, [events], { isOutdatedBy: isAboutHands, view: () => handView(first) }),
      terminal: (socket) => this.attachShell(socket, attempt(), machine),
    };
    return { holder, machine, authorize: () => access.requirePod(request, name), serve: serve[kind] };
  }

  private keep(socket: WebSocket, route: Route): void {
    const { holder, authorize, serve } = route;
    this.routes.set(socket, route);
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
        this.routes.delete(socket);
      });
    serve(socket).catch((error) => {
      logFailure(`${holder}: a socket`, error);
      socket.close(SERVER_ERROR);
    });
  }

  private async openShell(attempt: Attempt, machine: string | undefined, onEnd: () => void): Promise<Shell> {
    await this.site.wake(attempt);
    return new Shell(await (machine ? openMachineShell(attempt, machine) : openPodShell(attempt)), onEnd);
  }

  private async attachShell(socket: WebSocket, attempt: Attempt, machine?: string, visit?: Visit): Promise<void> {
    const release = this.site.hold?.(attempt);
    if (release) socket.on("close", release);
    const key = JSON.stringify([attempt.pod.key, machine]);
    const forget = (): void => void this.shells.delete(key);
    const open = (): Promise<Shell> => {
      const opening = this.shells.get(key) ?? this.openShell(attempt, machine, forget);
      if (!this.shells.has(key)) opening.catch(forget);
      this.shells.set(key, opening);
      return opening;
    };
    const closed = new Promise((resolve) => socket.on("close", resolve));
    const language = (): Language => (visit ? BOARD : languageNamed(pageLanguage(attempt)));
    // What is typed while the shell starts waits in the socket.
    socket.pause();
    let shell: Shell;
    try {
      shell = await (visit ? visit.begin(open) : open());
      if (socket.readyState === socket.OPEN) shell.attach(socket, language, visit);
    } catch (error) {
      socket.send(JSON.stringify(refusalFor(error, language()).body));
      throw error;
    } finally {
      socket.resume();
    }
    if (!visit) return;
    const unsubscribe = this.site.app.events.subscribe((topic) => isAboutHands(topic) && shell.tellPresence());
    await closed;
    unsubscribe();
    visit.end();
  }
}
