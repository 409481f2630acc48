import { describe, expect, test } from "vitest";
import { eventually } from "#support/eventually.js";
import { outcomeOf } from "#support/launch.js";
import { claim, newKey, ROLES, SPEC, signed } from "#support/lms.js";
import { lmsFor } from "#support/lms-class.js";
import { podlessClass } from "#support/podless-class.js";

const nowSeconds = () => Math.floor(Date.now() / 1000);

async function unregistered() {
  const room = await podlessClass("id,email,role\ns1,ann@example.edu,\nt1,tutor@example.edu,ta\n");
  const linked = await lmsFor(room, {
    ann: { role: "learner", name: "Ann", email: "ann@example.edu" },
    bob: { role: "learner", name: "Bob" },
    tutor: { role: "learner", launchesAs: "instructor", name: "Tutor", email: "tutor@example.edu" },
    tam: { role: "ta", name: "Tam", username: "tam" },
  });
  const policyOf = async (path) => (await room.stranger.ask("GET", path)).headers["content-security-policy"];
  return { ...linked, policyOf };
}

async function bound() {
  const linked = await unregistered();
  await linked.register("--context", "42", "--deployment", "deployment-1");
  return linked;
}

describe("registering", () => {
  test("until then nothing may frame the pages, or launch", async () => {
    const { lms, post, policyOf } = await unregistered();
    expect(await policyOf("/")).toContain("frame-ancestors 'none'");
    expect(await outcomeOf(await post("/lti/login", lms.login("ann")))).toMatchObject({
      status: 403,
      message: expect.stringContaining("is not registered here"),
    });
  });

  test.for([
    ["--token-url", "http://lms.example.org/token", "is plain HTTP"],
    ["--jwks-url", "file:///etc/passwd", "is no address of an LMS"],
    ["--site", "https://*.example.org", "is no address of an LMS"],
    ["--client-id", " 7", "cannot be an LMS's"],
  ])("%s %s is refused", async ([flag, value, cause]) => {
    const { room, lms, platform } = await unregistered();
    expect(await room.run(["class", "lti", "add", ...lms.flags, flag, value])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(await platform()).toBeUndefined();
  });

  test("prints what to enter, and opens just the pages that a launch needs to that LMS", async () => {
    const { room, lms, post, policyOf, register } = await unregistered();
    const printed = await register();
    for (const route of ["login", "launch", "jwks"]) expect(printed).toContain(`${room.url}/lti/${route}`);
    for (const path of ["/", "/board"])
      expect(await policyOf(path)).toMatch(new RegExp(`form-action 'none'; frame-ancestors ${lms.url}$`));
    expect(await policyOf("/join")).toContain("frame-ancestors 'none'");
    for (const path of ["/api/login", "/lti/choose"]) expect((await post(path, {})).status).toBe(403);
    const { keys } = await (await fetch(`${room.url}/lti/jwks`)).json();
    expect(keys.map((key) => Object.keys(key).sort())).toEqual([["alg", "e", "kid", "kty", "n", "use"]]);
    expect(await (await fetch(`${room.url}/lti/canvas.json`)).json()).toMatchObject({
      oidc_initiation_url: `${room.url}/lti/login`,
    });
  });
});

test("an LMS registers itself by an invitation, at the invited sites alone, and once", async () => {
  const { room, lms, platform } = await unregistered();
  const link = await room.ok("class", "lti", "invite", lms.url);
  const follow = async (configuration, to = link) =>
    outcomeOf(
      await fetch(
        `${to}?${new URLSearchParams({ openid_configuration: configuration, registration_token: "registering" })}`,
      ),
    );
  const otherName = lms.url.replace("localhost", "127.0.0.1");
  expect((await follow(`${lms.url}/openid`, `${link}0`)).message).toContain("This link is not valid");
  expect((await follow(`${otherName}/openid`)).message).toContain(`also uses ${otherName}`);
  lms.configuration = { token_endpoint: `${otherName}/token` };
  expect((await follow(`${lms.url}/openid`)).fix).toContain(`lab class lti invite ${lms.url} ${otherName}`);
  expect(lms.registration).toBeUndefined();
  lms.configuration = {};

  await follow(`${lms.url}/openid`);
  expect(await platform()).toMatchObject({ issuer: lms.url });
  expect((await follow(`${lms.url}/openid`)).message).toContain("This link is not valid");
});

describe("a launch is refused", () => {
  const refusal = (cause) => ({ status: 403, location: null, message: expect.stringContaining(cause) });

  test.for([
    ["another issuer", { iss: "https://other.example.org" }, "wrong or missing iss"],
    ["another audience", { aud: "client-2" }, "wrong or missing aud"],
    ["several audiences and no authorized party", { aud: ["client-1", "client-2"] }, "wrong or missing azp"],
    ["another authorized party", { azp: "client-2" }, "wrong or missing azp"],
    ["another deployment", { [claim("deployment_id")]: "deployment-2" }, "deployment deployment-2"],
    ["an expiry that has passed", { exp: nowSeconds() - 120 }, "has expired"],
    ["no expiry", { exp: undefined }, "wrong or missing exp"],
    ["a time of issue long ago", { iat: nowSeconds() - 3600 }, "has expired"],
    ["a time of issue to come", { iat: nowSeconds() + 3600 }, "wrong or missing iat"],
    ["another nonce", { nonce: "guessed" }, "wrong or missing nonce"],
    ["no nonce", { nonce: undefined }, "wrong or missing nonce"],
    ["no user", { sub: undefined }, "wrong or missing sub"],
    ["another version", { [claim("version")]: "1.1" }, "wrong or missing version"],
    [
      "another kind of message",
      { [claim("message_type")]: "LtiSubmissionReviewRequest" },
      "wrong or missing message_type",
    ],
    ["another course", { [claim("context")]: { id: "43" } }, "the course 43"],
    [
      "another course, as its instructor",
      { [claim("context")]: { id: "43" }, [claim("roles")]: ROLES.instructor },
      "the course 43",
    ],
    ["no course", { [claim("context")]: undefined }, "wrong or missing context"],
    ["an observer's role", { [claim("roles")]: ROLES.observer }, "you are no learner, TA or instructor"],
    ["only the institution's roles", { [claim("roles")]: [ROLES.learner[1]] }, "you are no learner, TA or instructor"],
  ])("with %s", async ([, claims, cause]) => {
    const { launch } = await bound();
    expect(await launch("ann", {}, claims)).toMatchObject(refusal(cause));
  });

  test.for([
    ["another key under the same id", (claims, key) => signed(claims, { ...newKey(), kid: key.kid })],
    ["an unknown key", (claims) => signed(claims, newKey())],
    ["no signature", (claims, key) => signed(claims, key, "none")],
    ["another algorithm", (claims, key) => signed(claims, key, "HS256")],
    [
      "changed claims",
      (claims, key) => signed({ ...claims, sub: "bob" }, key).replace(/[^.]+$/, signed(claims, key).split(".")[2]),
    ],
    ["no token at all", () => "nonsense"],
  ])("with %s", async ([, tokenFor]) => {
    const { lms, begin, finish } = await bound();
    const begun = await begin("ann");
    expect(await finish({ ...begun, token: tokenFor(begun.claims, lms.key) })).toMatchObject(
      refusal("not signed with a key of the LMS"),
    );
    expect(await finish(begun)).toMatchObject(refusal("used already"));
  });

  test("in another browser than its login, or with a state that lab never gave", async () => {
    const { begin, finish } = await bound();
    const [mine, theirs] = [await begin("ann"), await begin("bob")];
    expect(await finish({ ...theirs, cookie: mine.cookie })).toMatchObject(refusal("did not begin in this browser"));
    expect(await finish({ ...mine, state: "made_up", cookie: "lab-launch-made_up=1" })).toMatchObject(
      refusal("used already"),
    );
  });

  test("a second time, also at once, and with a used token under a new state", async () => {
    const { begin, finish } = await bound();
    const begun = await begin("ann");
    const outcomes = await Promise.all([finish(begun), finish(begun)]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual([303, 403]);
    expect(await finish({ ...(await begin("ann")), claims: begun.claims })).toMatchObject(
      refusal("wrong or missing nonce"),
    );
  });

  test("when the LMS says so, in the browser's language and as text", async () => {
    const { begin, finish } = await bound();
    const outcome = await finish({
      ...(await begin("ann")),
      fields: { error: '"><script>' },
      headers: { "Accept-Language": "de, ko-KR;q=0.9, en;q=0.5" },
    });
    expect(outcome).toMatchObject(refusal('LMS가 실행을 거부했습니다: "><script>'));
  });

  test("to pick exercises, unless by an instructor, once, for a registered site", async () => {
    const { room, launch } = await bound();
    for (const user of ["ann", "tutor"])
      expect(await launch(user, { deepLinking: true })).toMatchObject(refusal("Only an instructor"));
    const settings = { deep_link_return_url: "https://other.example.org/return", accept_types: ["ltiResourceLink"] };
    const elsewhere = await launch(
      "teacher",
      { deepLinking: true },
      { [`${SPEC}/lti-dl/claim/deep_linking_settings`]: settings },
    );
    expect(elsewhere.message).toContain("not one of its registered sites");
    const { ticket } = await launch("teacher", { deepLinking: true });
    const choose = () =>
      fetch(`${room.url}/lti/choose`, {
        method: "POST",
        headers: { Origin: room.url },
        body: JSON.stringify({ ticket, exercises: ["logs"] }),
      });
    expect([(await choose()).status, (await choose()).status]).toEqual([200, 403]);
  });
});

test("several audiences will do where lab is the authorized party", async () => {
  const { launch } = await bound();
  expect((await launch("ann", {}, { aud: ["client-1", "client-2"], azp: "client-1" })).status).toBe(303);
});

test("a frame's cookie does nothing for a request of the LMS's own page", async () => {
  const { room, enter } = await bound();
  const { cookie } = await enter("ann");
  const statusFrom = async (site) =>
    (await fetch(`${room.url}/api/course`, { headers: { Cookie: cookie, "Sec-Fetch-Site": site } })).status;
  expect([await statusFrom("same-origin"), await statusFrom("cross-site")]).toEqual([200, 401]);
});

test("the LMS's new key is followed, and its old one is then no good", async () => {
  const { lms, begin, finish, launch } = await bound();
  expect((await launch("ann")).status).toBe(303);
  const old = lms.key;
  lms.key = newKey();
  await eventually(async () => (await launch("ann")).status).toBe(303);
  const begun = await begin("ann");
  expect((await finish({ ...begun, token: signed(begun.claims, old) })).status).toBe(403);
});
