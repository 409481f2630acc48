// The cookies by which a browser is signed in.

import type { IncomingMessage } from "node:http";
import { parse, serialize } from "hono/utils/cookie";
import { framingSites } from "../../lti/platforms.js";
import { type Browser, LEARNER_DAYS } from "../../people/sign-ins.js";
import { newToken } from "../../store/tokens.js";
import type { Site } from "./site.js";

/** A cookie that a browser keeps inside an LMS's page, and sends under no other site. */
export const IN_A_FRAME = { sameSite: "None", secure: true, partitioned: true } as const;

const BROWSER_ID = "lab-browser";
const LASTING = { httpOnly: true, path: "/", maxAge: LEARNER_DAYS * 86_400 };

/** Cookies ignore ports, and two servers may share a machine. */
const signInName = ({ url }: Site): string => `lab-sign-in${url.port}`;

/** One that has no id is given one. */
export function browserOf(site: Site, { headers }: Pick<IncomingMessage, "headers">): Browser {
  // Other content in an LMS's page would have the cookies of lab's frame sent with its requests.
  const cookies = headers["sec-fetch-site"] === "cross-site" ? {} : parse(headers.cookie ?? "");
  return { secret: cookies[signInName(site)] ?? "", id: cookies[BROWSER_ID]?.slice(0, 100) || newToken() };
}

export function cookiesFor(site: Site, { secret, id }: Browser, framed: boolean): string[] {
  const name = signInName(site);
  const usual = serialize(name, secret, { ...LASTING, sameSite: "Strict", secure: site.url.protocol === "https:" });
  if (!site.course) return [usual];
  // Not partitioned, so that a sign-in in an LMS's frame can end one in a tab, and the other way round.
  const browserId = serialize(BROWSER_ID, id, { ...LASTING, sameSite: "None", secure: true });
  if (framingSites(site.course).length === 0) return [browserId, usual];
  // Under an LMS of the same site a browser sends both kinds, so neither may be left with the last person's value.
  const inFrame = { ...LASTING, ...IN_A_FRAME };
  if (framed) return [browserId, usual, serialize(name, secret, inFrame)];
  return [browserId, serialize(name, "", { ...inFrame, maxAge: 0 }), usual];
}
