import type { IncomingMessage } from "node:http";
import { t } from "../../../common/language/message.js";
import { mayUsePod, type Staff, staffOf } from "../../people/access.js";
import { hashOf } from "../../store/tokens.js";
import { RateLimit } from "../rate-limit.js";
import type { Role } from "./api.js";
import { browserOf, cookiesFor } from "./cookies.js";
import { HttpError, tooOften } from "./refusal.js";
import type { Site } from "./site.js";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost", "[::1]"];
const FAILED_LOGINS_PER_MINUTE = 30;
const REQUESTS_PER_MINUTE = 600;

type Request = Pick<IncomingMessage, "headers" | "method" | "url">;

const needsLink = (): HttpError =>
  new HttpError(401, t("You are not signed in, or your link was revoked."), t("Open your personal link again."));

/** What a page calls the person for whom it was opened. Unlike a holder, it fits in a header. */
export const personOf = (holder: string): string => hashOf(holder).slice(0, 16);

/** A socket can have no header of the page's own, so it names the person in its address. */
function personNamedIn({ headers, url }: Request): unknown {
  return headers.upgrade ? new URLSearchParams(url?.split("?")[1]).get("person") : headers["lab-person"];
}

export const instructorOnly = (): HttpError =>
  new HttpError(403, "This is for the instructor.", "Ask them, or open the instructor's link.");

/** Finds out who a request comes from. */
export class Access {
  private readonly failedLogins = new RateLimit(FAILED_LOGINS_PER_MINUTE);
  private readonly requests = new RateLimit(REQUESTS_PER_MINUTE);

  constructor(private readonly site: Site) {}

  /** Defeats DNS rebinding. */
  requireOwnName({ headers: { host } }: Request): void {
    const { url } = this.site;
    const named = URL.canParse(`http://${host}`) ? new URL(`http://${host}`).hostname : "";
    if (![...LOOPBACK_NAMES, url.hostname].includes(named))
      throw new HttpError(403, "This server does not go by that name.", `Open ${url.origin}.`);
  }

  /** Also defeats a request that another site's page makes. */
  requireOwnSite(request: Request): void {
    this.requireOwnName(request);
    const { url } = this.site;
    const { method, headers } = request;
    const { host, origin, upgrade } = headers;
    const onlyReads = !upgrade && (method === "GET" || method === "HEAD");
    if (!onlyReads && ![url.origin, `${url.protocol}//${host}`].includes(origin ?? "")) {
      throw new HttpError(403, "The request comes from another site.", `Use the page at ${url.origin}.`);
    }
  }

  /** Exchanges a link's token for a cookie, which is no use as an SSH password. */
  async logIn(
    request: IncomingMessage,
    { role, token, framed = false }: { role: Role; token: string; framed?: boolean },
  ): Promise<{ holder: string; cookies: string[] }> {
    const { site } = this;
    const browser = browserOf(site, request);
    const holder = site.signIns.holderOfLink(token, browser);
    if (holder === undefined || Boolean(staffOf(site.course, holder)) !== (role === "instructor")) {
      if (!(await this.failedLogins.take(request.socket.remoteAddress ?? "")))
        throw tooOften(t("Too many links have failed from your address."));
      throw new HttpError(
        401,
        t("This link is not valid, or has ended."),
        t("If you came from an LMS, open the activity there again. Otherwise ask for a new link."),
      );
    }
    const secret = site.signIns.begin(token, holder, browser);
    return { holder, cookies: cookiesFor(site, { ...browser, secret }, framed) };
  }

  /** A page that is still open for the last person gets nothing by the next one's cookie. */
  holder(request: Request): string | undefined {
    const [holder, named] = [this.site.signIns.holderIn(browserOf(this.site, request)), personNamedIn(request)];
    return holder && (!named || named === personOf(holder)) ? holder : undefined;
  }

  requireAnyone(request: Request): string {
    const holder = this.holder(request);
    if (!holder) throw needsLink();
    return holder;
  }

  requireLearner(request: Request): string {
    const holder = this.requireAnyone(request);
    if (staffOf(this.site.course, holder))
      throw new HttpError(403, "This is for learners, and you are signed in as staff.", "Your page is /board.");
    return holder;
  }

  requireStaff(request: Request): Staff {
    const staff = staffOf(this.site.course, this.requireAnyone(request));
    if (!staff) throw instructorOnly();
    return staff;
  }

  /** Returns who it is. */
  requirePod(request: Request, name: string): string {
    const holder = this.requireAnyone(request);
    const use = request.method === "GET" && !request.headers.upgrade ? "look" : "work";
    if (mayUsePod(this.site.course, holder, this.site.ownerOf(name) ?? name, use)) return holder;
    throw new HttpError(403, t("That pod is not yours."), t("Open your personal link."));
  }

  async spend(id: string): Promise<void> {
    if (!(await this.requests.take(id)))
      throw tooOften(t("A page may make {count} requests a minute.", { count: REQUESTS_PER_MINUTE }));
  }
}
