import { createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { parse, serialize } from "hono/utils/cookie";
import { t } from "../../../common/language/message.js";
import { framingSites } from "../../lti/platforms.js";
import { mayUsePod, type Staff, staffOf } from "../../people/access.js";
import { hashOf } from "../../store/tokens.js";
import { RateLimit } from "../rate-limit.js";
import type { Role } from "./api.js";
import { HttpError, tooOften } from "./refusal.js";
import type { Site } from "./site.js";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost", "[::1]"];
const COOKIE_SECONDS = 30 * 86_400;
const FAILED_LOGINS_PER_MINUTE = 30;
const REQUESTS_PER_MINUTE = 600;

/** A cookie that a browser keeps inside an LMS's page, and sends under no other site. */
export const IN_A_FRAME = { sameSite: "None", secure: true, partitioned: true } as const;

type Request = Pick<IncomingMessage, "headers" | "method">;

const needsLink = (): HttpError =>
  new HttpError(401, t("You are not signed in, or your link was revoked."), t("Open your personal link again."));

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

  /** Exchanges a link's token for a cookie, which is no use as an SSH password and ends with the token. */
  async logIn(
    role: Role,
    token: string,
    address: string,
    framed = false,
  ): Promise<{ holder: string; cookies: string[] }> {
    const hash = hashOf(token);
    const holder = this.holderIn(role, hash);
    if (!holder) {
      if (!(await this.failedLogins.take(address))) throw tooOften(t("Too many links have failed from your address."));
      throw new HttpError(401, t("This link is not valid, or was revoked."), t("Ask for a new one."));
    }
    const options = {
      httpOnly: true,
      sameSite: "Strict",
      secure: this.site.url.protocol === "https:",
      path: "/",
      maxAge: COOKIE_SECONDS,
    } as const;
    const [name, value] = [this.cookieName(role), `${hash}.${this.sign(hash)}`];
    const usual = serialize(name, value, options);
    if (framingSites(this.site.course).length === 0) return { holder, cookies: [usual] };
    // Under an LMS of the same site a browser sends both kinds, so neither may be left with the last person's value.
    const inFrame = { ...options, ...IN_A_FRAME };
    if (framed) return { holder, cookies: [usual, serialize(name, value, inFrame)] };
    return { holder, cookies: [serialize(name, "", { ...inFrame, maxAge: 0 }), usual] };
  }

  holder({ headers }: Request, role: Role): string | undefined {
    // Other content in an LMS's page would have the cookie of lab's frame sent with its requests.
    if (headers["sec-fetch-site"] === "cross-site") return undefined;
    const name = this.cookieName(role);
    const [, hash, signature] =
      /^([0-9a-f]{64})\.([0-9a-f]{64})$/.exec(parse(headers.cookie ?? "", name)[name] ?? "") ?? [];
    return hash && signature && timingSafeEqual(Buffer.from(signature), Buffer.from(this.sign(hash)))
      ? this.holderIn(role, hash)
      : undefined;
  }

  requireLearner(request: Request): string {
    const holder = this.holder(request, "learner");
    if (!holder) throw needsLink();
    return holder;
  }

  requireStaff(request: Request): Staff {
    const holder = this.holder(request, "instructor");
    const staff = holder && staffOf(this.site.course, holder);
    if (staff) return staff;
    throw this.holder(request, "learner") ? instructorOnly() : needsLink();
  }

  /** Returns who it is. One browser may hold a learner's cookie and the board's. */
  requirePod(request: Request, name: string): string {
    const id = this.site.ownerOf(name) ?? name;
    const holders = [this.holder(request, "learner"), this.holder(request, "instructor")].filter(
      (each) => each !== undefined,
    );
    const use = request.method === "GET" && !request.headers.upgrade ? "look" : "work";
    const holder = holders.find((each) => mayUsePod(this.site.course, each, id, use));
    if (holder) return holder;
    throw holders.length > 0
      ? new HttpError(403, t("That pod is not yours."), t("Open your personal link."))
      : needsLink();
  }

  async spend(id: string): Promise<void> {
    if (!(await this.requests.take(id)))
      throw tooOften(t("A page may make {count} requests a minute.", { count: REQUESTS_PER_MINUTE }));
  }

  private holderIn(role: Role, hash: string): string | undefined {
    const holder = this.site.holderOf(hash);
    if (holder === undefined) return undefined;
    return Boolean(staffOf(this.site.course, holder)) === (role === "instructor") ? holder : undefined;
  }

  /** Cookies ignore ports, and two servers may share a machine. */
  private cookieName(role: Role): string {
    return `lab-${role}${this.site.url.port}`;
  }

  private sign(hash: string): string {
    return createHmac("sha256", this.site.secret).update(hash).digest("hex");
  }
}
