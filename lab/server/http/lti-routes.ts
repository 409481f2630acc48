// Under /lti: what an LMS opens in a browser, and what it reads itself.

import { type Context, Hono } from "hono";
import { accepts } from "hono/accepts";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { z } from "zod";
import { debugError } from "../../../common/debug.js";
import { messageOf } from "../../../common/errors.js";
import { languageNamed, TRANSLATED } from "../../../common/language/catalogues.js";
import { t } from "../../../common/language/message.js";
import { type Choice, DeepLinking, type Offer } from "../../lti/deep-linking.js";
import { acceptInvitation, requireInvitation } from "../../lti/dynamic-registration.js";
import { Handshakes, LOGIN_SECONDS, launchAgain } from "../../lti/handshake.js";
import { admitLaunch, vetLaunch } from "../../lti/launch.js";
import { framingSites } from "../../lti/platforms.js";
import { Services } from "../../lti/services.js";
import { promotionOf } from "../../lti/teachers.js";
import { canvasConfiguration } from "../../lti/tool.js";
import { publicKeys } from "../../lti/tool-key.js";
import type { Course } from "../../model/course.js";
import { Forbidden } from "../../people/access.js";
import { log } from "../log.js";
import { RateLimit } from "../rate-limit.js";
import { addressOf, bodyOf, type Routes, type WebEnv } from "./body.js";
import { IN_A_FRAME } from "./cookies.js";
import { page } from "./page.js";
import { refusalFor, tooOften } from "./refusal.js";

/** For each address, which a whole room may share. */
const LOGINS_PER_MINUTE = 2000;
const LOGGED_PER_MINUTE = 30;
const MAX_CHOSEN = 200;
const STATE_COOKIE = { ...IN_A_FRAME, httpOnly: true, path: "/lti", maxAge: LOGIN_SECONDS };

/** These alone take a post from another site. A login's state and a launch's signature stand in for the Origin check. */
export const POSTED_BY_AN_LMS = ["/lti/login", "/lti/launch"];

export type LtiView =
  | { kind: "refusal"; message: string; fix: string }
  | { kind: "new-tab"; url: string }
  | ({ kind: "offer" } & Offer)
  | { kind: "unknown-teacher"; url: string; command: string; doubt: string }
  | { kind: "registered"; issuer: string; courseId?: string };

const cookieFor = (state: string): string => `lab-launch-${state}`;

function languageOf(context: Context): string {
  return accepts(context, {
    header: "Accept-Language",
    supports: ["en", ...TRANSLATED],
    default: "en",
    match: (wanted, { supports }) =>
      wanted.map(({ type }) => type.split("-")[0] ?? "").find((code) => supports.includes(code)) ?? "en",
  });
}

const formOf = (context: Context): Promise<Record<string, unknown>> => context.req.parseBody().catch(() => ({}));

export function addLtiRoutes(routes: Routes, course: Course): void {
  const [handshakes, deepLinking] = [new Handshakes(course), new DeepLinking(course)];
  const services = new Services(course.app);
  const [logins, logged] = [new RateLimit(LOGINS_PER_MINUTE), new RateLimit(LOGGED_PER_MINUTE)];
  const show = (view: LtiView, options: Parameters<typeof page>[2] = {}): Response =>
    page("lti", "lab", { view, framedBy: framingSites(course), ...options });
  // A frame of a site that is not registered shows nothing, so the log must tell.
  const showRefusal = async (error: unknown, context: Context, framedBy = framingSites(course)): Promise<Response> => {
    if (await logged.take("refusals")) log(`Refused, from an LMS: ${messageOf(error)}`);
    debugError(error);
    const { status, body } = refusalFor(error, languageNamed(languageOf(context)));
    return show({ kind: "refusal", message: body.message, fix: body.fix }, { status, framedBy });
  };
  // A browser shows these, so their failures are pages too.
  const pages = new Hono<WebEnv>().onError(showRefusal);

  routes.get("/jwks", async (context) => context.json(await publicKeys(course.app)));
  routes.get("/canvas.json", (context) => context.json(canvasConfiguration(course.settings().address.url)));

  pages.on(["GET", "POST"], "/login", async (context) => {
    if (!(await logins.take(addressOf(context))))
      throw tooOften(t("Your address may launch {count} times a minute.", { count: LOGINS_PER_MINUTE }));
    const state = handshakes.begin({ ...context.req.query(), ...(await formOf(context)) });
    setCookie(context, cookieFor(state), "1", STATE_COOKIE);
    return context.redirect(`/lti/continue?state=${state}`, 303);
  });
  // An LMS answers a login once, so whether the cookie was kept must be known before it is asked.
  pages.get("/continue", async (context) => {
    const state = context.req.query("state") ?? "";
    const url = handshakes.authorizationUrl(state);
    if (getCookie(context, cookieFor(state))) return context.redirect(url, 303);
    if (context.req.header("Sec-Fetch-Dest") === "document")
      throw new Forbidden(
        t("This browser keeps no cookies for this site."),
        t("Allow them, and open the activity in the LMS again."),
      );
    return show({ kind: "new-tab", url: `/lti/login?${handshakes.queryToRepeat(state)}` });
  });
  pages.post("/launch", async (context) => {
    const form = await formOf(context);
    const state = /^\w{1,100}$/.exec(String(form.state))?.[0] ?? "";
    if (!getCookie(context, cookieFor(state)))
      throw launchAgain(t("This launch did not begin in this browser, or is over."));
    deleteCookie(context, cookieFor(state), STATE_COOKIE);
    const { platform, launch: claimed } = await handshakes.finish(state, form);
    const launch = await vetLaunch(course, services, platform, claimed);
    const { isDeepLinking, doubt } = launch;
    if (isDeepLinking && !doubt)
      return show({ kind: "offer", ...deepLinking.offer(platform, launch) }, { postsTo: platform.sites });
    const { url, holder } = admitLaunch(course, platform, launch);
    return doubt
      ? show({ kind: "unknown-teacher", url, command: promotionOf(holder), doubt })
      : context.redirect(url, 303);
  });
  routes.route("/", pages);
  routes.post("/choose", async (context) => {
    const { ticket, exercises } = await bodyOf(context, {
      ticket: z.string(),
      exercises: z.array(z.string()).max(MAX_CHOSEN),
    });
    return context.json<Choice>(await deepLinking.choose(ticket, exercises));
  });
  routes.get("/register/:secret", async (context) => {
    const secret = context.req.param("secret");
    let framedBy: string[] | undefined;
    try {
      framedBy = requireInvitation(course, secret).sites;
      const { issuer, course: bound } = await acceptInvitation(course, secret, context.req.query());
      log(`${issuer} has registered.`);
      return show({ kind: "registered", issuer, courseId: bound?.id }, { framedBy });
    } catch (error) {
      return showRefusal(error, context, framedBy);
    }
  });
}
