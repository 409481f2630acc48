// The key with which lab signs what it sends to an LMS. It is in the class's database, and so in its backups.
import { randomUUID } from "node:crypto";
import { calculateJwkThumbprint, exportJWK, generateKeyPair, type JWK, type JWTPayload, SignJWT } from "jose";
import type { App } from "../runtime/app.js";

export const ALGORITHM = "RS256";
const LIFETIME_SECONDS = 300;

async function toolKey({ classDatabase }: App): Promise<JWK> {
  const stored = (): JWK | undefined => classDatabase.value("SELECT jwk AS value FROM ltiKey");
  if (!stored()) {
    const jwk = await exportJWK((await generateKeyPair(ALGORITHM, { extractable: true })).privateKey);
    const named = { ...jwk, kid: await calculateJwkThumbprint(jwk) };
    classDatabase.run("INSERT OR IGNORE INTO ltiKey VALUES (1, ?)", [JSON.stringify(named)]);
  }
  return stored() as JWK;
}

export async function publicKeys(app: App): Promise<{ keys: JWK[] }> {
  const { kty, n, e, kid } = await toolKey(app);
  return { keys: [{ kty, n, e, kid, alg: ALGORITHM, use: "sig" }] };
}

export async function sign(app: App, claims: JWTPayload): Promise<string> {
  const key = await toolKey(app);
  const iat = Math.floor(app.clock().getTime() / 1000);
  return new SignJWT({ ...claims, iat, exp: iat + LIFETIME_SECONDS, jti: randomUUID() })
    .setProtectedHeader({ alg: ALGORITHM, typ: "JWT", kid: key.kid })
    .sign(key);
}
