import { createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { parse, serialize } from "hono/utils/cookie";
import { INSTRUCTOR, mayUsePod } from "../../app/access.js";
import { hashOf } from "../../app/store/tokens.js";
import { RateLimit } from "../rate-limit.js";
import type { Role } from "./api.js";
import { HttpError } from "./refusal.js";
import type { Site } from "./site.js";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost", "[::1]"];
const COOKIE_SECONDS = 30 * 86_400;
const FAILED_LOGINS_PER_MINUTE = 30;
const REQUESTS_PER_MINUTE = 600;

type Request = Pick<IncomingMessage, "headers" | "method">;

const needsLink = (): HttpError =>
  new HttpError(401, "You are not signed in, or your link was revoked.", "Open your personal link again.");

/** Finds out who a request comes from. */
export class Access {
  private readonly failedLogins = new RateLimit(FAILED_LOGINS_PER_MINUTE);
  private readonly requests = new RateLimit(REQUESTS_PER_MINUTE);

  constructor(private readonly site: Site) {}

  /** The Host check defeats DNS rebinding; the Origin check, a request made by another site's page. */
  requireOwnSite({ headers: { host, origin, upgrade }, method }: Request): void {
    const { url } = this.site;
    const named = URL.canParse(`http://${host}`) ? new URL(`http://${host}`).hostname : "";
    if (![...LOOPBACK_NAMES, url.hostname].includes(named))
      throw new HttpError(403, "This server does not go by that name.", `Open ${url.origin}.`);
    const onlyReads = !upgrade && (method === "GET" || method === "HEAD");
    if (!onlyReads && ![url.origin, `${url.protocol}//${host}`].includes(origin ?? "")) {
      throw new HttpError(403, "The request comes from another site.", `Use the page at ${url.origin}.`);
    }
  }

  /** Exchanges a link's token for a cookie, which is no use as an SSH password and ends with the token. */
  async logIn(role: Role, token: string, address: string): Promise<{ holder: string; cookie: string }> {
    const hash = hashOf(token);
    const holder = this.holderIn(role, hash);
    if (!holder) {
      if (!(await this.failedLogins.take(address)))
        throw new HttpError(429, "Too many links have failed from your address.", "Wait a minute.");
      throw new HttpError(401, "This link is not valid, or was revoked.", "Ask for a new one.");
    }
    const options = {
      httpOnly: true,
      sameSite: "Strict",
      secure: this.site.url.protocol === "https:",
      path: "/",
      maxAge: COOKIE_SECONDS,
    } as const;
    return { holder, cookie: serialize(this.cookieName(role), `${hash}.${this.sign(hash)}`, options) };
  }

  holder({ headers }: Request, role: Role): string | undefined {
    const name = this.cookieName(role);
    const [, hash, signature] =
      /^([0-9a-f]{64})\.([0-9a-f]{64})$/.exec(parse(headers.cookie ?? "", name)[name] ?? "") ?? [];
    return hash && signature && timingSafeEqual(Buffer.from(signature), Buffer.from(this.sign(hash)))
      ? this.holderIn(role, hash)
      : undefined;
  }

  require(request: Request, role: Role): string {
    const holder = this.holder(request, role);
    if (holder) return holder;
    throw role === "instructor" && this.holder(request, "learner")
      ? new HttpError(403, "This is for the instructor.", "Open the instructor's link.")
      : needsLink();
  }

  /** Returns who it is. One browser may hold a learner's cookie and the instructor's. */
  requirePod(request: Request, id: string): string {
    const holders = [this.holder(request, "learner"), this.holder(request, "instructor")].filter(
      (each) => each !== undefined,
    );
    const use = request.method === "GET" && !request.headers.upgrade ? "look" : "work";
    const holder = holders.find((each) => mayUsePod(each, id, use));
    if (holder) return holder;
    throw holders.length > 0 ? new HttpError(403, "That pod is not yours.", "Open your personal link.") : needsLink();
  }

  async spend(id: string): Promise<void> {
    if (!(await this.requests.take(id)))
      throw new HttpError(429, `A page may make ${REQUESTS_PER_MINUTE} requests a minute.`, "Wait a minute.");
  }

  private holderIn(role: Role, hash: string): string | undefined {
    const holder = this.site.holderOf(hash);
    return (holder === INSTRUCTOR) === (role === "instructor") ? holder : undefined;
  }

  /** Cookies ignore ports, and two servers may share a machine. */
  private cookieName(role: Role): string {
    return `lab-${role}${this.site.url.port}`;
  }

  private sign(hash: string): string {
    return createHmac("sha256", this.site.secret).update(hash).digest("hex");
  }
}
