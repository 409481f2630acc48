// An LTI 1.3 platform, built from the specifications. It shares no code with lab's, and signs with node:crypto.
// Where Canvas or Moodle is stricter or odder than they ask, so is this.
import { createPublicKey, generateKeyPairSync, randomUUID, sign, verify } from "node:crypto";
import { once } from "node:events";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { html } from "hono/html";
import { atEnd } from "./at-end.js";
import { newGradebook } from "./lms-gradebook.js";

export const SPEC = "https://purl.imsglobal.org/spec";
export const claim = (name) => `${SPEC}/lti/claim/${name}`;
const MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership";
export const ROLES = {
  learner: [`${MEMBERSHIP}#Learner`, "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"],
  ta: [`${MEMBERSHIP}#Instructor`, `${MEMBERSHIP}/Instructor#TeachingAssistant`],
  instructor: [`${MEMBERSHIP}#Instructor`],
  observer: [`${MEMBERSHIP}#Mentor`],
  administrator: [`${MEMBERSHIP}#Instructor`, "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"],
  /** Of Canvas's Student View. */
  testStudent: [`${MEMBERSHIP}#Learner`, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"],
};
/** Moodle's list asks whether someone may edit the course, and its activities only whether they teach. */
export const NON_EDITING_TEACHER = { role: "learner", launchesAs: "instructor" };
const [SCORE, LINE_ITEMS] = [`${SPEC}/lti-ags/scope/score`, `${SPEC}/lti-ags/scope/lineitem`];
const RESULTS = `${SPEC}/lti-ags/scope/result.readonly`;
const MEMBERS = `${SPEC}/lti-nrps/scope/contextmembership.readonly`;
const PAGE_SIZE = 2;

export const newKey = () => ({ kid: randomUUID(), ...generateKeyPairSync("rsa", { modulusLength: 2048 }) });
/** A key takes a tenth of a second to make. */
const FIRST_KEY = newKey();
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const decoded = (part) => JSON.parse(Buffer.from(part, "base64url"));

export function signed(claims, { kid, privateKey }, alg = "RS256") {
  const content = `${encoded({ alg, typ: "JWT", kid })}.${encoded(claims)}`;
  return `${content}.${alg === "none" ? "" : sign("sha256", Buffer.from(content), privateKey).toString("base64url")}`;
}

const posting = (action, fields, target = "_self") =>
  html`<form method="post" action="${action}" target="${target}">${Object.entries(fields).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  )}</form><script>document.forms[0].submit()</script>`;

/** It goes by `localhost`, which to a browser is another site than lab's 127.0.0.1. */
export async function newLms(toolUrl, clientId = "client-1") {
  const routes = new Hono();
  const server = serve({ fetch: (request) => routes.fetch(request), hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  atEnd(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://localhost:${server.address().port}`;
  const [hints, tokens, assertions] = [new Map(), new Map(), new Set()];
  const lms = {
    url,
    clientId,
    flags: [
      ...["--issuer", url, "--client-id", clientId, "--auth-url", `${url}/auth?tenant=1`],
      ...["--token-url", `${url}/token`, "--jwks-url", `${url}/jwks`],
    ],
    key: FIRST_KEY,
    product: "moodle",
    /** Whether Names and Roles is turned on for the tool. */
    sharesMembers: true,
    /** Moodle does not offer a tool that has registered itself, until "Show in activity chooser" is set. */
    isInChooser: true,
    /** By user id: `{role, name, email, ...}`. */
    people: {},
    /** What deep linking has returned. */
    items: [],
    lineItems: [],
    gradebook: newGradebook(() => lms.lineItems),
    /** Each score that was taken, in order. */
    scores: [],
    /** The time and path of each call to a service. */
    calls: [],
    /** May answer a call to a service in its place. */
    intercept: undefined,
    /** Changes the claims of every launch. */
    overrides: {},
    registration: undefined,
    configuration: {},
    endTokens: () => tokens.clear(),
    addLineItem(item) {
      const number = randomUUID();
      lms.lineItems.push({ ...item, number, id: `${url}/course/lineitems/${number}/lineitem?type_id=7` });
      return lms.lineItems.at(-1);
    },
    /** What the gradebook has, in the first column of this exercise unless one is given. */
    scoreOf(userId, exercise, item = lms.lineItems.find(({ resourceId }) => resourceId === exercise)) {
      return lms.scores.findLast((score) => score.userId === userId && score.item === item?.number);
    },
    /** The parameters of a login. `link` is `{exercise, lineitem}`, or `{deepLinking: true}`. Either may name another `course`. */
    login(user, link = {}) {
      const hint = randomUUID();
      hints.set(hint, { user, ...link });
      return {
        iss: url,
        client_id: clientId,
        login_hint: user,
        lti_message_hint: hint,
        target_link_uri: `${toolUrl}/lti/launch`,
      };
    },
    /** The page on which this user opens a link. */
    activity: (user, link = {}, where = "frame") =>
      `${url}/activity?${new URLSearchParams({ user, where, link: JSON.stringify(link) })}`,
    /** The claims for an authentication request. Each hint is answered once. */
    claimsFor(query) {
      const link = hints.get(query.lti_message_hint) ?? {};
      const { user, exercise, lineitem, deepLinking, several = true, course = "42" } = link;
      hints.delete(query.lti_message_hint);
      const wanted = {
        scope: "openid",
        response_type: "id_token",
        response_mode: "form_post",
        prompt: "none",
        client_id: clientId,
        redirect_uri: `${toolUrl}/lti/launch`,
        login_hint: user,
      };
      if (!user || !query.nonce || Object.entries(wanted).some(([name, value]) => query[name] !== value))
        throw new Error(`A bad authentication request: ${JSON.stringify(query)}`);
      const { role, launchesAs = role, isSwitched, name, email, sisId, username } = lms.people[user];
      // "Switch role to Student" shows in nothing but a launch's role. Select content goes by the list's.
      const launchRole = isSwitched ? "learner" : deepLinking ? role : launchesAs;
      // Moodle offers the members only once the course has an activity of the tool.
      const offersMembers = lms.sharesMembers && (!deepLinking || lms.items.length > 0);
      const iat = Math.floor(Date.now() / 1000);
      const settings = {
        deep_link_return_url: `${url}/return`,
        accept_types: ["ltiResourceLink"],
        accept_multiple: several,
        data: "opaque",
      };
      return {
        ...{ iss: url, aud: clientId, sub: user, nonce: query.nonce, iat, exp: iat + 60, name, email },
        [claim("version")]: "1.3.0",
        [claim("message_type")]: deepLinking ? "LtiDeepLinkingRequest" : "LtiResourceLinkRequest",
        [claim("deployment_id")]: "deployment-1",
        [claim("target_link_uri")]: `${toolUrl}/lti/launch`,
        [claim("context")]: { id: course, title: course === "42" ? "Automation <b>101</b>" : "Another course" },
        [claim("tool_platform")]: { product_family_code: lms.product },
        [claim("roles")]: ROLES[launchRole],
        [claim("custom")]: exercise ? { exercise } : [],
        [claim("lis")]: { person_sourcedid: sisId ?? null },
        [claim("ext")]: { user_username: username },
        [`${SPEC}/lti-ags/claim/endpoint`]: {
          scope: [SCORE, LINE_ITEMS, RESULTS],
          lineitems: `${url}/course/lineitems?type_id=7`,
          lineitem,
        },
        [`${SPEC}/lti-nrps/claim/namesroleservice`]: offersMembers
          ? { context_memberships_url: `${url}/course/members`, service_versions: ["2.0"] }
          : undefined,
        ...(deepLinking
          ? { [`${SPEC}/lti-dl/claim/deep_linking_settings`]: settings }
          : { [claim("resource_link")]: { id: exercise ?? "course" } }),
        ...lms.overrides,
      };
    },
  };

  async function fromTool(jwt, audience) {
    const [header, payload, signature] = jwt.split(".");
    const { keys } = await (await fetch(`${toolUrl}/lti/jwks`)).json();
    const key = createPublicKey({ key: keys.find(({ kid }) => kid === decoded(header).kid), format: "jwk" });
    const claims = decoded(payload);
    const isGood = verify("sha256", Buffer.from(`${header}.${payload}`), key, Buffer.from(signature, "base64url"));
    if (!isGood || claims.iss !== clientId || claims.aud !== audience || claims.exp * 1000 < Date.now())
      throw new Error("A bad token");
    return claims;
  }
  const needs = (scope, header, type) => (context, next) => {
    const held = tokens.get(context.req.header("Authorization"));
    const mayRead = context.req.method === "GET" && held === `${scope}.readonly`;
    if (held !== scope && !mayRead) return context.json({ error: "invalid_token" }, 401);
    return context.req.header(header) === `application/vnd.ims.${type}+json`
      ? next()
      : context.text("Wrong media type", 415);
  };
  const paged = (context, all) => {
    const next = new URL(context.req.url);
    const from = Number(next.searchParams.get("from") ?? 0);
    next.searchParams.set("from", from + PAGE_SIZE);
    context.header(
      "Link",
      `<${url}/first>; rel="first"${from + PAGE_SIZE < all.length ? `, <${next}>; rel="next"` : ""}`,
    );
    return all.slice(from, from + PAGE_SIZE);
  };

  const itemIn = (context) => lms.lineItems.find(({ number }) => number === context.req.param("item"));

  routes.onError((error, context) => context.text(error.message, 400));
  routes.on(["GET", "POST", "PUT"], ["/token", "/course/*"], async (context, next) => {
    lms.calls.push({ atMs: Date.now(), path: context.req.path });
    return (await lms.intercept?.(context)) ?? next();
  });
  routes.get("/activity", (context) => {
    const { user, link, where } = context.req.query();
    if (JSON.parse(link).deepLinking && !lms.isInChooser) return context.html("<h1>No tool is offered</h1>");
    const frame = html`<h1>The LMS</h1><iframe name="tool" title="tool" style="width: 98vw; height: 85vh"></iframe>`;
    const form = posting(
      `${toolUrl}/lti/login`,
      lms.login(user, JSON.parse(link)),
      where === "frame" ? "tool" : "_self",
    );
    return context.html(html`${where === "frame" ? frame : ""}${form}`);
  });
  routes.get("/auth", (context) => {
    const query = context.req.query();
    return context.html(
      posting(query.redirect_uri, { state: query.state, id_token: signed(lms.claimsFor(query), lms.key) }),
    );
  });
  routes.get("/jwks", (context) =>
    context.json({ keys: [{ ...lms.key.publicKey.export({ format: "jwk" }), kid: lms.key.kid }] }),
  );
  routes.post("/token", async (context) => {
    const { grant_type, client_assertion_type, client_assertion, scope } = await context.req.parseBody();
    const { sub, jti } = await fromTool(client_assertion, `${url}/token`);
    const isGrant =
      grant_type === "client_credentials" &&
      client_assertion_type === "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
    if (!isGrant || sub !== clientId || !jti || assertions.has(jti))
      return context.json({ error: "invalid_client" }, 400);
    assertions.add(jti);
    const token = randomUUID();
    tokens.set(`Bearer ${token}`, scope);
    return context.json({ access_token: token, token_type: "Bearer", expires_in: 3600, scope });
  });
  routes.get("/course/members", needs(MEMBERS, "Accept", "lti-nrps.v2.membershipcontainer"), (context) => {
    const wanted = context.req.query("role");
    const members = Object.entries(lms.people)
      .filter(([, { role, unlisted }]) => !unlisted && (!wanted || ROLES[role].includes(wanted)))
      .map(([id, { role, name, email, sisId, username, status }]) => ({
        ...{ user_id: id, roles: ROLES[role], name, email, status },
        ...{ lis_person_sourcedid: sisId, ext_user_username: username },
      }));
    return context.json({ id: context.req.url, context: { id: 42 }, members: paged(context, members) });
  });
  routes.get("/course/lineitems", needs(LINE_ITEMS, "Accept", "lis.v2.lineitemcontainer"), (context) =>
    context.json(paged(context, lms.lineItems)),
  );
  routes.post("/course/lineitems", needs(LINE_ITEMS, "Content-Type", "lis.v2.lineitem"), async (context) =>
    context.json(lms.addLineItem(await context.req.json()), 201),
  );
  routes.get("/course/lineitems/:item/lineitem", needs(LINE_ITEMS, "Accept", "lis.v2.lineitem"), (context) => {
    const item = itemIn(context);
    return item ? context.json(item) : context.text("No such line item", 404);
  });
  routes.put(
    "/course/lineitems/:item/lineitem",
    needs(LINE_ITEMS, "Content-Type", "lis.v2.lineitem"),
    async (context) => {
      const [item, { label, scoreMaximum, resourceId, tag }] = [itemIn(context), await context.req.json()];
      if (!label || typeof scoreMaximum !== "number") return context.body(null, 400);
      lms.gradebook.setMaximum(item, scoreMaximum);
      return context.json(Object.assign(item, { label, resourceId, tag }));
    },
  );
  routes.get(
    "/course/lineitems/:item/lineitem/results",
    needs(RESULTS, "Accept", "lis.v2.resultcontainer"),
    (context) => context.json(lms.gradebook.resultsOf(itemIn(context), context.req.query("user_id"))),
  );
  routes.post(
    "/course/lineitems/:item/lineitem/scores",
    needs(SCORE, "Content-Type", "lis.v1.score"),
    async (context) => {
      const score = { ...(await context.req.json()), item: context.req.param("item") };
      const item = itemIn(context);
      if (!item || context.req.query("type_id") !== "7") return context.text("No such line item", 404);
      if (lms.people[score.userId]?.role !== "learner")
        return context.text("User not found in course or is not a student", 422);
      if (!score.activityProgress || !score.gradingProgress || "scoreGiven" in score !== "scoreMaximum" in score)
        return context.text("Incorrect score", 400);
      const seconds = ({ timestamp }) => Math.floor(Date.parse(timestamp) / 1000);
      const last = lms.scoreOf(score.userId, undefined, item);
      if (last && !(seconds(last) < seconds(score)))
        return context.text("Refusing score with an earlier timestamp", 409);
      if (lms.gradebook.locked.has(item)) return context.body(null, 500);
      lms.scores.push(score);
      lms.gradebook.take(item, score);
      return context.body(null, 200);
    },
  );
  routes.post("/return", async (context) => {
    const claims = await fromTool((await context.req.parseBody()).JWT, url);
    const isResponse =
      claims[claim("message_type")] === "LtiDeepLinkingResponse" && claims[claim("deployment_id")] === "deployment-1";
    if (!isResponse || !claims.nonce || claims[`${SPEC}/lti-dl/claim/data`] !== "opaque")
      throw new Error("A bad deep linking response");
    const items = claims[`${SPEC}/lti-dl/claim/content_items`];
    if (items.some(({ lineItem }) => lineItem && !lms.gradebook.takesMaximum(lineItem.scoreMaximum)))
      throw new Error("Invalid grade value");
    lms.items.push(...items.map((item) => ({ ...item, lineitem: item.lineItem && lms.addLineItem(item.lineItem).id })));
    return context.html(`<h1>Added ${items.length}</h1>`);
  });
  routes.get("/gradebook", (context) => {
    const cells = (id) =>
      lms.lineItems
        .map((item) => lms.scoreOf(id, undefined, item))
        .map((score) => html`<td>${score && `${score.scoreGiven}/${score.scoreMaximum}`}</td>`);
    return context.html(
      html`<table>${Object.entries(lms.people).map(([id, { name }]) => html`<tr><th>${name}</th>${cells(id)}</tr>`)}</table>`,
    );
  });
  routes.get("/admin", (context) => {
    const query = new URLSearchParams({ openid_configuration: `${url}/openid`, registration_token: "registering" });
    return context.html(html`<h1>Registering</h1><iframe title="tool" style="width: 98vw; height: 80vh" src="${context.req.query("link")}?${query}"></iframe>
      <script>onmessage = ({ data }) => { document.querySelector("h1").textContent = data.subject }</script>`);
  });
  routes.on(["GET", "POST"], ["/openid", "/registrations"], (context, next) =>
    context.req.header("Authorization") === "Bearer registering" ? next() : context.text("No registration token", 401),
  );
  routes.get("/openid", (context) =>
    context.json({
      ...{
        issuer: url,
        authorization_endpoint: `${url}/auth`,
        token_endpoint: `${url}/token`,
        jwks_uri: `${url}/jwks`,
      },
      ...{ registration_endpoint: `${url}/registrations`, ...lms.configuration },
    }),
  );
  routes.post("/registrations", async (context) => {
    lms.registration = await context.req.json();
    lms.isInChooser = false;
    return context.json(
      {
        ...lms.registration,
        client_id: clientId,
        [`${SPEC}/lti-tool-configuration`]: { deployment_id: "deployment-1" },
      },
      201,
    );
  });
  return lms;
}
