import type { IncomingMessage, ServerResponse } from "node:http";
import type { WebSocket } from "ws";
import { z } from "zod";
import { problemOf } from "../../../common/errors.js";
import { languageNamed } from "../../../common/language/catalogues.js";
import { type Language, t } from "../../../common/language/message.js";
import { MAX_PORT, POD_HOST, type Port } from "../../../common/port.js";
import type { Attempt } from "../../model/attempt.js";
import type { PortVisit } from "../../people/port-visit.js";
import { hashOf, newToken } from "../../store/tokens.js";
import { requireMachine } from "../../workspace/machines.js";
import { isForFrame, Preview } from "../preview/preview.js";
import { RateLimit } from "../rate-limit.js";
import type { PreviewNews } from "./api.js";
import { BOARD } from "./language.js";
import { HttpError, tooOften } from "./refusal.js";
import type { Site } from "./site.js";

const MAX_PREVIEWS_PER_PERSON = 10;
const REQUESTS_PER_MINUTE = 600;

/** What is served below this is a learner's, and is never trusted. */
export const PREVIEWS_PATH = "/preview/";

const portSchema = z.object({ host: z.string(), port: z.coerce.number().int().min(1).max(MAX_PORT) });

interface Viewer {
  holder: string;
  /** Throws once their credentials no longer hold. */
  authorize(): unknown;
  /** For staff. */
  visitTo?(target: Port): PortVisit;
}

/** A tab that shows a port. */
interface Tab extends Viewer {
  socket: WebSocket;
  attempt: Attempt;
  preview: Preview;
  language: Language;
  visit?: PortVisit;
}

const tell = (socket: WebSocket, news: PreviewNews): void => socket.send(JSON.stringify(news));

const ended = (): HttpError => new HttpError(403, t("This preview has ended."), t("Open the port again."));

function portIn(query: URLSearchParams, attempt: Attempt): Port {
  const { data } = portSchema.safeParse(Object.fromEntries(query));
  if (!data) throw new HttpError(400, t("That is no port."), t("Give a number from 1 to 65535."));
  if (data.host !== POD_HOST) requireMachine(attempt, data.host);
  return data;
}

/**
 * The ports that tabs show. A sandboxed page sends no cookie, so each has a secret address.
 * The learner's page can read that, and so it is good for this one port, and only while the tab's socket is open.
 */
export class Previews {
  /** By the hash of the secret. */
  private readonly tabs = new Map<string, Tab>();
  /** Apart from the requests of lab's own pages, which a learner's page must not use up. */
  private readonly requests = new RateLimit(REQUESTS_PER_MINUTE);

  constructor(private readonly site: Site) {}

  async attach(socket: WebSocket, attempt: Attempt, query: URLSearchParams, viewer: Viewer): Promise<void> {
    const language = viewer.visitTo ? BOARD : languageNamed(query.get("lang") ?? "");
    try {
      const target = portIn(query, attempt);
      if ([...this.tabs.values()].filter(({ holder }) => holder === viewer.holder).length >= MAX_PREVIEWS_PER_PERSON)
        throw new HttpError(
          429,
          t("You have {count} previews open.", { count: MAX_PREVIEWS_PER_PERSON }),
          t("Close one of their tabs."),
        );
      const visit = viewer.visitTo?.(target);
      visit?.begin();
      const secret = newToken();
      const prefix = PREVIEWS_PATH + secret;
      const preview = new Preview(attempt, target, prefix);
      this.tabs.set(hashOf(secret), { ...viewer, socket, attempt, preview, language, visit });
      socket.on("close", this.site.hold(attempt)).on("close", () => {
        this.tabs.delete(hashOf(secret));
        preview.close();
        visit?.end();
      });
      tell(socket, { prefix });
    } catch (error) {
      tell(socket, problemOf(error, language));
      throw error;
    }
  }

  languageOf(secret: string): Language | undefined {
    return this.tabs.get(hashOf(secret))?.language;
  }

  /** `path` is as the learner's server knows it. */
  async answer(secret: string, path: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { holder, socket, attempt, preview, visit } = this.requireTab(secret);
    if (!(await this.requests.take(JSON.stringify([holder, attempt.pod.key]))))
      throw tooOften(t("A page may make {count} requests a minute.", { count: REQUESTS_PER_MINUTE }));
    if (request.method !== "GET" && request.method !== "HEAD") visit?.admitChange();
    if (isForFrame(request)) {
      tell(socket, { path });
      await this.site.wake(attempt);
    }
    // The tab may have gone meanwhile.
    this.requireTab(secret);
    await preview.carry(request, response, path);
  }

  private requireTab(secret: string): Tab {
    const tab = this.tabs.get(hashOf(secret));
    if (!tab || tab.socket.readyState !== tab.socket.OPEN) throw ended();
    try {
      tab.authorize();
    } catch {
      throw ended();
    }
    return tab;
  }
}
