import { expect } from "vitest";
import { Access } from "#lab/server/http/access.js";
import { createRoutes } from "#lab/server/http/routes.js";
import { socketRoutes } from "#lab/server/http/socket-routes.js";
import { eventually } from "./eventually.js";

const site = { course: {} };
const SOCKETS = Object.keys(socketRoutes(site, new Access(site)));
const served = createRoutes(site, new Access(site))
  .routes.filter(({ method, path }) => method !== "ALL" || !path.endsWith("*"))
  .map(({ method, path }) => `${method} ${path.replace(/\{.*\}/, "")}`);

/** Taken from the application itself, so that a new route cannot go untested. */
export const ROUTES = [...new Set([...served, ...SOCKETS.map((path) => `SOCKET ${path}`)])];

const needingLogin = ROUTES.map((route) => route.split(" "))
  .filter(([, path]) => /^\/api\/(?!login|session|join)/.test(path) && !path.includes(":machine"))
  .map(([method, path]) => [method, path.replace(":id", "ann").replace(":step", "1")]);

/** Each method and path that needs a login, as ann or the instructor would ask it. */
export const GUARDED = needingLogin.filter(([method]) => method !== "SOCKET");
export const GUARDED_SOCKETS = needingLogin
  .filter(([method]) => method === "SOCKET")
  .map(([, path]) => path.replace("class/terminal", "$&?pod=ann"));

/** What a TA gets on each route. `section` is for the learners of their own section alone. */
export const DECISIONS = {
  anyone: [
    "GET /healthz",
    "GET /",
    "GET /board",
    "GET /pages/:file",
    "POST /api/login",
    "GET /join",
    "POST /api/join",
    "POST /api/join/look",
    "GET /api/session/:role",
    "GET /lti/jwks",
    "GET /lti/canvas.json",
    "GET /lti/login",
    "POST /lti/login",
    "GET /lti/continue",
    "POST /lti/launch",
    "POST /lti/choose",
    "GET /lti/register/:secret",
  ],
  section: [
    "GET /api/class",
    "GET /api/class/steps",
    "GET /api/class/history",
    "SOCKET /api/class/gradebook",
    "POST /api/class/reset",
    "POST /api/class/restore",
    "POST /api/class/restore/preview",
    "POST /api/class/hands/lower",
    "SOCKET /api/class/live",
    "SOCKET /api/class/hands",
    "SOCKET /api/class/terminal",
    "GET /api/pods/:id/progress",
    "GET /api/pods/:id/snapshots",
    "GET /api/pods/:id/revision",
    "GET /api/pods/:id/download",
    "GET /api/pods/:id/files",
    "GET /api/pods/:id/file",
    "GET /api/pods/:id/lessons/:step",
    "GET /api/pods/:id/machines",
  ],
  refused: [
    "GET /api/course",
    "SOCKET /api/course/live",
    "POST /api/class/extend",
    "POST /api/class/settle",
    "POST /api/class/override",
    "POST /api/class/comment",
    "POST /api/class/grade",
    "POST /api/class/export",
    "GET /api/class/export-warnings",
    "GET /api/class/log",
    "GET /api/class/lms",
    "POST /api/class/lms/send",
    "GET /api/class/join-link",
    "POST /api/class/join-link",
    "POST /api/class/join-link/close",
    "GET /api/class/similar",
    "GET /api/class/similar/pair",
    "POST /api/class/regrade",
    "GET /api/class/regrade",
    "DELETE /api/class/regrade",
    "POST /api/class/regrade/apply",
    "POST /api/class/backup",
    "GET /api/class/backup/:id",
    "POST /api/pods/:id/grade",
    "POST /api/pods/:id/hints",
    "PUT /api/pods/:id/hand",
    "DELETE /api/pods/:id/hand",
    "POST /api/pods/:id/machines/reset",
    "PUT /api/pods/:id/file",
    "DELETE /api/pods/:id/file",
    "PUT /api/pods/:id/upload",
    "POST /api/pods/:id/folder",
    "POST /api/pods/:id/move",
    "POST /api/pods/:id/restore",
    "POST /api/pods/:id/restart",
    "POST /api/class/revoke",
    "POST /api/class/admit",
    "SOCKET /api/pods/:id/live",
    "SOCKET /api/pods/:id/hand",
    "SOCKET /api/pods/:id/terminal",
    "SOCKET /api/pods/:id/machines/:machine/terminal",
  ],
};

/** Asks a route about one learner's pod for the exercise `logs`, in each way that a route can name one. */
export async function askAbout(client, route, id) {
  const [method, pattern] = route.split(" ");
  const query = new URLSearchParams({ exercise: "logs", pod: `${id}+logs`, path: "count.sh" });
  const path = `${pattern.replace(":id", `${id}+logs`).replace(":step", "1")}?${query}`;
  if (method !== "SOCKET") return client.ask(method, path, { id, ids: [id], exercise: "logs" });
  const heard = await client.connect(path);
  if (typeof heard === "number") return { status: heard, text: "" };
  await eventually(() => heard.last).toBeDefined();
  heard.close();
  return { status: 200, text: JSON.stringify(heard.last) };
}

/** bob is in another section, and so is answered for as someone who does not exist. */
export async function expectNothingOfBob(ta, route) {
  const [other, stranger] = [await askAbout(ta, route, "bob"), await askAbout(ta, route, "nobody")];
  expect(other.status, route).toBe(stranger.status);
  if (other.status === 200) expect(other.text, route).not.toMatch(/\bbob\b|Learner Two/);
  else expect(other.text, route).toBe(stranger.text);
}
