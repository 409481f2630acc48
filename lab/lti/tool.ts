// How lab describes itself to an LMS.
import { CLAIM, SCOPE } from "./claims.js";

const NAME = "lab";
const DESCRIPTION = "Hands-on exercises, graded by running the work";
const CANVAS = "canvas.instructure.com";
/** Where Canvas offers deep linking. Other LMSs pass over names that they do not know. */
const PLACEMENTS = ["assignment_selection", "link_selection", "course_assignments_menu"];

export const toolUrls = (origin: string): Record<"login" | "launch" | "jwks" | "canvas", string> => ({
  login: `${origin}/lti/login`,
  launch: `${origin}/lti/launch`,
  jwks: `${origin}/lti/jwks`,
  canvas: `${origin}/lti/canvas.json`,
});

/** The body of a dynamic registration. */
export function clientMetadata(origin: string): object {
  const { login, launch, jwks } = toolUrls(origin);
  return {
    application_type: "web",
    client_name: NAME,
    grant_types: ["client_credentials", "implicit"],
    response_types: ["id_token"],
    token_endpoint_auth_method: "private_key_jwt",
    initiate_login_uri: login,
    redirect_uris: [launch],
    jwks_uri: jwks,
    scope: Object.values(SCOPE).join(" "),
    [CLAIM.toolConfiguration]: {
      domain: new URL(origin).host,
      description: DESCRIPTION,
      target_link_uri: launch,
      claims: ["iss", "sub", "name", "given_name", "family_name", "email"],
      messages: [{ type: "LtiDeepLinkingRequest", target_link_uri: launch, label: NAME, placements: PLACEMENTS }],
      [`https://${CANVAS}/lti/privacy_level`]: "public",
    },
  };
}

/** For a developer key that is made by hand. */
export function canvasConfiguration(origin: string): object {
  const { login, launch, jwks } = toolUrls(origin);
  const placements = PLACEMENTS.map((placement) => ({
    placement,
    message_type: "LtiDeepLinkingRequest",
    target_link_uri: launch,
  }));
  return {
    title: NAME,
    description: DESCRIPTION,
    oidc_initiation_url: login,
    target_link_uri: launch,
    public_jwk_url: jwks,
    scopes: Object.values(SCOPE),
    extensions: [
      { platform: CANVAS, domain: new URL(origin).host, privacy_level: "public", settings: { text: NAME, placements } },
    ],
  };
}
