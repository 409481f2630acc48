// The OpenID Connect exchange by which an LMS vouches for a launch.
import { createRemoteJWKSet, customFetch, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { InputError, LabError } from "../../common/errors.js";
import { type Text, t } from "../../common/language/message.js";
import { oneLine, shorten } from "../../common/text.js";
import type { Course } from "../model/course.js";
import { Forbidden } from "../people/access.js";
import type { Platform } from "../store/platforms.js";
import { newToken } from "../store/tokens.js";
import { call, read } from "./calls.js";
import { type Launch, launchSchema } from "./claims.js";
import { toolUrls } from "./tool.js";
import { ALGORITHM } from "./tool-key.js";

export const LOGIN_SECONDS = 600;
const MAX_LOGINS = 20_000;
const CLOCK_TOLERANCE_SECONDS = 60;
/** After a key that it does not know, lab reads the LMS's keys again, but no more often than this. */
const KEYS_PAUSE_MS = 1000;
const MAX_HINT_LENGTH = 4000;
const MAX_QUOTED_LENGTH = 200;

const HINT = z.string().max(MAX_HINT_LENGTH);
const initiationSchema = z.object({
  iss: HINT,
  login_hint: HINT,
  client_id: HINT.optional(),
  lti_message_hint: HINT.optional(),
});

type Initiation = z.infer<typeof initiationSchema>;

interface Login {
  platform: string;
  nonce: string;
  initiation: Initiation;
}

export const quote = (text: unknown): string => shorten(oneLine(String(text)), MAX_QUOTED_LENGTH);

export const launchAgain = (cause: Text): Forbidden => new Forbidden(cause, t("Open the activity in the LMS again."));

export const notSetUp = (cause: Text): Forbidden =>
  new Forbidden(cause, t("Tell your instructor, who can check the set-up with `lab class lti list`."));

export const wrongClaim = (claim: string): Text => t("The launch has a wrong or missing {claim}.", { claim });

export function stillRegistered(course: Course, key: string): Platform {
  const platform = course.platforms.find(key);
  if (!platform) throw notSetUp(t("This LMS is no longer registered here."));
  return platform;
}

function refusalOf(error: unknown): LabError {
  if (error instanceof LabError) return error;
  if (error instanceof errors.JWTExpired)
    return launchAgain(t("The launch has expired, or the clocks of the LMS and this server differ."));
  if (error instanceof errors.JWTClaimValidationFailed) return notSetUp(wrongClaim(error.claim));
  return notSetUp(t("The launch is not signed with a key of the LMS."));
}

/** A login's state and nonce are held in memory alone: a restart in those seconds costs one more click. */
export class Handshakes {
  private readonly logins = new LRUCache<string, Login>({ max: MAX_LOGINS, ttl: 1000 * LOGIN_SECONDS });
  private readonly keySets = new Map<string, JWTVerifyGetKey>();

  constructor(private readonly course: Course) {}

  /** Gives the login's state. */
  begin(parameters: unknown): string {
    const { data: initiation } = initiationSchema.safeParse(parameters);
    if (!initiation)
      throw new InputError(t("This address is for an LMS to open."), t("Open the activity in the LMS again."));
    const { iss, client_id: client } = initiation;
    const [platform, ...others] = this.course.platforms
      .all()
      .filter(({ issuer, clientId }) => issuer === iss && (!client || clientId === client));
    if (!platform || others.length > 0)
      throw notSetUp(
        t("The LMS {issuer}, with the client id {client}, is not registered here.", {
          issuer: quote(iss),
          client: quote(client || "?"),
        }),
      );
    const state = newToken();
    this.logins.set(state, { platform: platform.key, nonce: newToken(), initiation });
    return state;
  }

  /** Where the browser asks the LMS for the launch. */
  authorizationUrl(state: string): string {
    const { nonce, initiation, platform } = this.loginOf(state);
    const url = new URL(platform.authUrl);
    const parameters = {
      scope: "openid",
      response_type: "id_token",
      response_mode: "form_post",
      prompt: "none",
      client_id: platform.clientId,
      redirect_uri: toolUrls(this.course.settings().address.url).launch,
      login_hint: initiation.login_hint,
      lti_message_hint: initiation.lti_message_hint,
      state,
      nonce,
    };
    for (const [name, value] of Object.entries(parameters)) if (value !== undefined) url.searchParams.set(name, value);
    return url.href;
  }

  /** The query that begins this login again. An LMS answers each hint once, so this is only for one that it has not seen. */
  queryToRepeat(state: string): string {
    return String(new URLSearchParams(this.loginOf(state).initiation));
  }

  /** The state and its nonce end here, whether or not the token is good. */
  async finish(
    state: string,
    { id_token: token, error, error_description: why }: Record<string, unknown>,
  ): Promise<{ platform: Platform; launch: Launch }> {
    const { nonce, platform } = this.loginOf(state);
    this.logins.delete(state);
    if (error) throw launchAgain(t("The LMS turned the launch down: {reason}.", { reason: quote(why ?? error) }));
    const claims = await this.verify(platform, String(token));
    const isForOthers = claims.azp === undefined ? [claims.aud].flat().length > 1 : claims.azp !== platform.clientId;
    if (isForOthers) throw notSetUp(wrongClaim("azp"));
    if (claims.nonce !== nonce) throw launchAgain(wrongClaim("nonce"));
    const { data: launch, error: fault } = launchSchema.safeParse(claims);
    const claim = String(fault?.issues[0]?.path[0]).split("/").at(-1) ?? "";
    if (!launch) throw notSetUp(wrongClaim(claim));
    return { platform: stillRegistered(this.course, platform.key), launch };
  }

  private loginOf(state: string): Omit<Login, "platform"> & { platform: Platform } {
    const login = this.logins.get(state);
    if (!login) throw launchAgain(t("This launch was used already, or took too long."));
    return { ...login, platform: stillRegistered(this.course, login.platform) };
  }

  private async verify(platform: Platform, token: string): Promise<JWTPayload> {
    const options = {
      algorithms: [ALGORITHM],
      issuer: platform.issuer,
      audience: platform.clientId,
      requiredClaims: ["exp"],
      maxTokenAge: LOGIN_SECONDS,
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
      currentDate: this.course.app.clock(),
    };
    try {
      return (await jwtVerify(token, this.keysOf(platform), options)).payload;
    } catch (error) {
      throw refusalOf(error);
    }
  }

  private keysOf({ jwksUrl, sites }: Platform): JWTVerifyGetKey {
    const get = async (url: string): Promise<Response> =>
      Response.json(read(await call(sites, url), z.object({ keys: z.array(z.unknown()) })));
    const keys =
      this.keySets.get(jwksUrl) ??
      createRemoteJWKSet(new URL(jwksUrl), { cooldownDuration: KEYS_PAUSE_MS, [customFetch]: get });
    this.keySets.set(jwksUrl, keys);
    return keys;
  }
}
