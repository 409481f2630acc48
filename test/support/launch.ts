// A launch with no browser, so that a test can change each part of it.
import { signed } from "./lms.js";

const ENTITIES = { "&quot;": '"', "&#39;": "'", "&lt;": "<", "&gt;": ">", "&amp;": "&" };
export const cookieOf = (response) => response.headers.getSetCookie().at(-1)?.split(";")[0] ?? "";

/** What a page under /lti shows, or else where it leads. */
export async function outcomeOf(response) {
  const view = /data-view="([^"]*)"/
    .exec(await response.text())?.[1]
    .replace(/&[#\w]+;/g, (entity) => ENTITIES[entity]);
  return { status: response.status, location: response.headers.get("Location"), ...(view && JSON.parse(view)) };
}

export function launcher(toolUrl, lms) {
  const post = (path, fields, headers = {}) =>
    fetch(`${toolUrl}${path}`, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { Origin: lms.url, ...headers },
      redirect: "manual",
    });
  async function begin(user, link) {
    const login = await post("/lti/login", lms.login(user, link));
    const cookie = cookieOf(login);
    const next = await fetch(new URL(login.headers.get("Location"), toolUrl), {
      headers: { Cookie: cookie },
      redirect: "manual",
    });
    const query = Object.fromEntries(new URL(next.headers.get("Location")).searchParams);
    return { cookie, state: query.state, claims: lms.claimsFor(query), query };
  }
  const finish = async ({ cookie, state, claims, token = signed(claims, lms.key), fields, headers }) =>
    outcomeOf(await post("/lti/launch", { state, id_token: token, ...fields }, { Cookie: cookie, ...headers }));
  async function launch(user, link, claims = {}) {
    const begun = await begin(user, link);
    return finish({ ...begun, claims: { ...begun.claims, ...claims } });
  }
  /** Launches, and signs in as the page would. */
  async function enter(user, link) {
    const { location: redirect, url, message } = await launch(user, link);
    const location = redirect ?? url;
    if (!location) throw new Error(message);
    const [page, token] = location.split("#");
    const role = page.startsWith("/board") ? "instructor" : "learner";
    let cookie = "";
    const api = (path, body) =>
      fetch(`${toolUrl}/api/${path}`, {
        method: body ? "POST" : "GET",
        body: JSON.stringify(body),
        headers: { Origin: toolUrl, Cookie: cookie },
      });
    const response = await api("login", { role, token });
    cookie = cookieOf(response);
    return { page, token, cookie, api, ...(await response.json()) };
  }
  return { post, begin, finish, launch, enter };
}
