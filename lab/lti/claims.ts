// What an LMS says, in the words of LTI 1.3, and what lab makes of it.
import { z } from "zod";
import { oneLine, shorten } from "../../common/text.js";
import type { RosterEntry } from "../model/person.js";
import { MAX_NAME_LENGTH } from "../people/roster/roster.js";

const SPEC = "https://purl.imsglobal.org/spec";
const MAX_ID_LENGTH = 255;

export const CLAIM = {
  messageType: `${SPEC}/lti/claim/message_type`,
  version: `${SPEC}/lti/claim/version`,
  deployment: `${SPEC}/lti/claim/deployment_id`,
  context: `${SPEC}/lti/claim/context`,
  roles: `${SPEC}/lti/claim/roles`,
  custom: `${SPEC}/lti/claim/custom`,
  lis: `${SPEC}/lti/claim/lis`,
  platform: `${SPEC}/lti/claim/tool_platform`,
  extensions: `${SPEC}/lti/claim/ext`,
  grades: `${SPEC}/lti-ags/claim/endpoint`,
  members: `${SPEC}/lti-nrps/claim/namesroleservice`,
  deepLinking: `${SPEC}/lti-dl/claim/deep_linking_settings`,
  contentItems: `${SPEC}/lti-dl/claim/content_items`,
  deepLinkingData: `${SPEC}/lti-dl/claim/data`,
  toolConfiguration: `${SPEC}/lti-tool-configuration`,
} as const;

export const SCOPE = {
  score: `${SPEC}/lti-ags/scope/score`,
  lineItems: `${SPEC}/lti-ags/scope/lineitem`,
  readLineItems: `${SPEC}/lti-ags/scope/lineitem.readonly`,
  results: `${SPEC}/lti-ags/scope/result.readonly`,
  members: `${SPEC}/lti-nrps/scope/contextmembership.readonly`,
} as const;

export const INSTRUCTOR_ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor";
const SITE_ADMINISTRATOR = "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator";

type LmsRole = RosterEntry["role"] | "instructor";

/** Someone of the LMS's course. What the LMS keeps back is empty. */
export interface Person {
  subject: string;
  name: string;
  email: string;
  username: string;
  sisId: string;
  /** Absent for an observer, a guest and the like. */
  role?: LmsRole;
}

/** As in a roster, the least power wins. Canvas calls each TA an Instructor too. */
const ROLES: [LmsRole, RegExp][] = [
  // The user whom Canvas makes up for its Student View.
  ["previewer", /\/system\/person#TestUser$/],
  ["learner", /^Learner(#|$)/i],
  ["ta", /^Instructor#(TeachingAssistant|Grader)|^TeachingAssistant$/i],
  ["instructor", /^Instructor(#|$)/i],
];

/** Only roles in the course count: Canvas calls anyone who teaches anything an Instructor of the institution. */
export function roleAmong(roles: string[]): LmsRole | undefined {
  const inCourse = roles.map((role) =>
    role.replace(/^http:\/\/purl\.imsglobal\.org\/vocab\/lis\/v2\/membership[#/]/, ""),
  );
  return ROLES.find(([, pattern]) => inCourse.some((role) => pattern.test(role)))?.[0];
}

/** Moodle's ids are numbers, and not always quoted. */
export const ID = z.union([z.string().min(1).max(MAX_ID_LENGTH), z.int().transform(String)]);
/** A detail that is missing, or is no text, is no reason to turn anyone away. Nor is a variable that was not filled in. */
const DETAIL = z
  .string()
  .transform((text) => (text.startsWith("$") ? "" : shorten(oneLine(text), MAX_NAME_LENGTH)))
  .catch("");
const ADDRESS = z.string().min(1).max(2000);
const NAMES = { name: DETAIL, given_name: DETAIL, family_name: DETAIL, email: DETAIL };

/** PHP writes an empty object as a list. */
const optional = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).optional().catch(undefined);

function namesOf({
  name,
  given_name,
  family_name,
  email,
}: Record<keyof typeof NAMES, string>): Pick<Person, "name" | "email"> {
  return { name: name || `${given_name} ${family_name}`.trim(), email: email.includes("@") ? email.toLowerCase() : "" };
}

/** Canvas names each role. In Moodle, only an administrator or someone in Select content surely may edit the course. */
function isRoleCertain(product: string | undefined, messageType: string, roles: string[]): boolean {
  if (product !== "moodle") return product === "canvas";
  const mayEdit = messageType === "LtiDeepLinkingRequest" || roles.includes(SITE_ADMINISTRATOR);
  return mayEdit && roleAmong(roles) === "instructor";
}

export const launchSchema = z
  .object({
    sub: ID,
    ...NAMES,
    [CLAIM.version]: z.literal("1.3.0"),
    [CLAIM.messageType]: z.enum(["LtiResourceLinkRequest", "LtiDeepLinkingRequest"]),
    [CLAIM.deployment]: ID,
    [CLAIM.context]: z.object({ id: ID, title: DETAIL }),
    [CLAIM.roles]: z.array(z.string()),
    [CLAIM.platform]: optional({ product_family_code: DETAIL }),
    [CLAIM.custom]: optional({ exercise: DETAIL }),
    [CLAIM.lis]: optional({ person_sourcedid: DETAIL }),
    [CLAIM.extensions]: optional({ user_username: DETAIL }),
    [CLAIM.grades]: optional({ scope: z.array(z.string()), lineitems: ADDRESS.nullish(), lineitem: ADDRESS.nullish() }),
    [CLAIM.members]: optional({ context_memberships_url: ADDRESS }),
    [CLAIM.deepLinking]: optional({
      deep_link_return_url: ADDRESS,
      accept_types: z.array(z.string()),
      accept_multiple: z.union([z.boolean(), z.stringbool()]).catch(false),
      data: z.unknown().optional(),
    }),
  })
  .transform((claims) => ({
    isDeepLinking: claims[CLAIM.messageType] === "LtiDeepLinkingRequest",
    isRoleCertain: isRoleCertain(
      claims[CLAIM.platform]?.product_family_code,
      claims[CLAIM.messageType],
      claims[CLAIM.roles],
    ),
    deployment: claims[CLAIM.deployment],
    course: claims[CLAIM.context],
    exercise: claims[CLAIM.custom]?.exercise.toLowerCase() || undefined,
    grades: claims[CLAIM.grades],
    membersUrl: claims[CLAIM.members]?.context_memberships_url,
    deepLinking: claims[CLAIM.deepLinking],
    person: {
      subject: claims.sub,
      ...namesOf(claims),
      username: claims[CLAIM.extensions]?.user_username ?? "",
      sisId: claims[CLAIM.lis]?.person_sourcedid ?? "",
      role: roleAmong(claims[CLAIM.roles]),
    } satisfies Person,
  }));

export type Launch = z.output<typeof launchSchema>;

const memberSchema = z
  .object({
    user_id: ID,
    ...NAMES,
    roles: z.array(z.string()),
    status: z.string().nullish(),
    lis_person_sourcedid: DETAIL,
    ext_user_username: DETAIL,
  })
  .transform(
    (member): Person => ({
      subject: member.user_id,
      ...namesOf(member),
      username: member.ext_user_username,
      sisId: member.lis_person_sourcedid,
      role: (member.status ?? "Active") === "Active" ? roleAmong(member.roles) : undefined,
    }),
  );

export const membersSchema = z.object({ context: z.object({ id: ID }), members: z.array(memberSchema) });
