import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { z } from "zod";
import { InputError, problemOf } from "../../../common/errors.js";
import { languagesOf } from "../../../grader/exercise/lessons.js";
import { INSTRUCTOR } from "../../app/access.js";
import type { Classroom } from "../../app/class/classroom.js";
import { PACKAGE_ROOT } from "../../installation.js";
import { logFailure } from "../log.js";
import type { Access } from "./access.js";
import type { Role, Session } from "./api.js";
import { bodyOf, type WebEnv } from "./body.js";
import { classRoutes } from "./class-routes.js";
import { podRoutes } from "./pod-routes.js";
import { HttpError, refusalFor } from "./refusal.js";
import type { Site } from "./site.js";

const MAX_BODY_BYTES = 3 << 20;

function page(name: string, title: string): Response {
  const nonce = randomBytes(16).toString("base64");
  const policy = `default-src 'none'; script-src 'self'; style-src 'self' 'nonce-${nonce}'; connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;
  const shell = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="style-nonce" content="${nonce}">
<title>${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/pages/${name}.css">
<script type="module" src="/pages/${name}.js"></script>
<div id="app"></div>
<noscript>This page needs JavaScript.</noscript>
</html>
`;
  return new Response(shell, {
    headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy },
  });
}

function sessionOf(site: Site, holder: string): Session {
  const learner = holder === INSTRUCTOR ? undefined : site.learner(holder);
  const { exercise } = learner ?? (site.classroom as Classroom);
  const { name, title, root } = exercise;
  return {
    ...(learner && { id: holder, name: learner.classroom?.named(holder).name ?? "" }),
    exercise: { name, title, root, languages: languagesOf(exercise) },
  };
}

export function createRoutes(site: Site, access: Access): Hono<WebEnv> {
  const routes = new Hono<WebEnv>();
  const tooLarge = (): never => {
    throw new HttpError(413, `A request may hold ${MAX_BODY_BYTES >> 20} MB.`, "Copy larger files with scp.");
  };
  routes.onError((error, context) => {
    logFailure(`${context.req.method} ${context.req.path}`, error);
    const { status, body } = refusalFor(error);
    return context.json(body, status);
  });
  routes.notFound((context) =>
    context.json(problemOf(new InputError("There is no such page.", "Open your link again.")), 404),
  );
  // Ahead of the Host check, because a cluster's probes come by address.
  routes.get("/healthz", (context) => context.text("ok\n"));
  routes.use(secureHeaders({ strictTransportSecurity: false }), async (context, next) => {
    access.requireOwnSite(context.env.incoming);
    await next();
    context.header("Cache-Control", "no-store");
  });
  routes.use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }));

  routes.get("/", () => page("learner", "lab"));
  routes.get("/pages/:file{(?:learner|board)\\.(?:js|css)}", async (context) => {
    const file = context.req.param("file");
    const type = file.endsWith(".js") ? "text/javascript" : "text/css";
    return context.body(await readFile(join(PACKAGE_ROOT, "dist/pages", file), "utf8"), 200, {
      "Content-Type": `${type}; charset=utf-8`,
    });
  });
  routes.post("/api/login", async (context) => {
    const { role, token } = await bodyOf(context, {
      role: z.enum(["learner", "instructor"]),
      token: z.string().max(200),
    });
    const { holder, cookie } = await access.logIn(role, token, context.env.incoming.socket.remoteAddress ?? "");
    return context.json(sessionOf(site, holder), 200, { "Set-Cookie": cookie });
  });
  routes.get("/api/session/:role", (context) => {
    const role: Role = context.req.param("role") === "instructor" ? "instructor" : "learner";
    return context.json(sessionOf(site, access.require(context.env.incoming, role)));
  });
  routes.route("/api/pods", podRoutes(site, access));
  if (site.classroom) {
    routes.get("/board", () => page("board", "Class board"));
    routes.route("/api/class", classRoutes(site.classroom, access));
  }
  return routes;
}
