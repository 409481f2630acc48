// An LMS registers itself, by a link that the instructor gives its administrator.
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { listed, oneLine } from "../../common/text.js";
import type { Course } from "../model/course.js";
import type { Actor } from "../store/audit-log.js";
import type { Invitation, Platform } from "../store/platforms.js";
import { hashOf, newToken } from "../store/tokens.js";
import { call, read } from "./calls.js";
import { CLAIM, ID } from "./claims.js";
import { lmsActor, register, requireId } from "./platforms.js";
import { originOf, requireSafeUrl, sitesOf } from "./sites.js";
import { clientMetadata } from "./tool.js";

export const INVITATION_DAYS = 14;

const configurationSchema = z.object({
  issuer: ID,
  authorization_endpoint: z.string(),
  token_endpoint: z.string(),
  jwks_uri: z.string(),
  registration_endpoint: z.string(),
});
const clientSchema = z.object({
  client_id: ID,
  [CLAIM.toolConfiguration]: z.object({ deployment_id: ID.nullish() }).optional(),
});

/** The hashes of the invitations that are being used at this moment. */
const inUse = new Set<string>();

/** Gives the link, of which only a hash is stored. */
export function invite(course: Course, addresses: string[], courseId: string | undefined, actor: Actor): string {
  requireId("course id", courseId);
  const { app, platforms, log } = course;
  const [secret, sites] = [newToken(), sitesOf(addresses)];
  const expiresAt = new Date(app.clock().getTime() + INVITATION_DAYS * 86_400_000).toISOString();
  course.database.transaction(() => {
    platforms.invite(hashOf(secret), { sites, courseId }, expiresAt);
    log.append(actor, { action: "lti", detail: `invited ${listed(sites)} to register` });
  });
  return `${course.settings().address.url}/lti/register/${secret}`;
}

export function requireInvitation(course: Course, secret: string): Invitation {
  const invitation = course.platforms.invitation(hashOf(secret), course.now());
  if (invitation && !inUse.has(hashOf(secret))) return invitation;
  throw new InputError(
    `This link is not valid. One registers one LMS, within ${INVITATION_DAYS} days.`,
    "Ask the instructor for a new one, from `lab class lti invite`.",
  );
}

function requireInvited(sites: string[], addresses: string[]): void {
  const others = sitesOf(addresses).filter((site) => !sites.includes(site));
  if (others.length > 0)
    throw new InputError(
      `The LMS also uses ${listed(others)}, which the instructor has not named. Nothing was registered.`,
      `If that is right, ask them for a new link, from \`lab class lti invite ${[...sites, ...others].join(" ")}\`.`,
    );
}

export async function acceptInvitation(
  course: Course,
  secret: string,
  { openid_configuration: url, registration_token: token }: Record<string, string | undefined>,
): Promise<Platform> {
  const { sites, courseId } = requireInvitation(course, secret);
  if (!url)
    throw new InputError(
      "This link is for an LMS to open.",
      "Paste it where the LMS asks for a tool's registration URL.",
    );
  requireInvited(sites, [url]);
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${oneLine(token)}` } : {};
  inUse.add(hashOf(secret));
  try {
    const lms = read(await call(sites, url, { headers }), configurationSchema);
    requireInvited(sites, [lms.registration_endpoint, lms.token_endpoint, lms.jwks_uri]);
    requireSafeUrl(lms.authorization_endpoint);
    const body = JSON.stringify(clientMetadata(course.settings().address.url));
    const request = { method: "POST", headers: { ...headers, "Content-Type": "application/json" }, body };
    const client = read(await call(sites, lms.registration_endpoint, request), clientSchema);
    const registration = {
      issuer: lms.issuer,
      clientId: client.client_id,
      authUrl: lms.authorization_endpoint,
      tokenUrl: lms.token_endpoint,
      jwksUrl: lms.jwks_uri,
      deployment: client[CLAIM.toolConfiguration]?.deployment_id ?? undefined,
      sites,
    };
    const actor = { ...lmsActor({ issuer: originOf(url) }), reason: "invited" };
    const platform = register(course, registration, courseId, actor);
    course.platforms.endInvitation(hashOf(secret));
    return platform;
  } finally {
    inUse.delete(hashOf(secret));
  }
}
