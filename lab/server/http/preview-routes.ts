// The tab that shows a learner's port, and the learner's site in its frame.

import type { IncomingMessage } from "node:http";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { html } from "hono/html";
import type { Problem } from "../../../common/errors.js";
import { t } from "../../../common/language/message.js";
import { framingSites } from "../../lti/platforms.js";
import { logFailure } from "../log.js";
import { confinement, METHODS, preflightAnswer } from "../preview/headers.js";
import { isForFrame } from "../preview/preview.js";
import type { Access } from "./access.js";
import type { Routes } from "./body.js";
import { page } from "./page.js";
import { PREVIEWS_PATH, type Previews } from "./previews.js";
import { HttpError, refusalFor } from "./refusal.js";
import type { Site } from "./site.js";

const SECRET_AND_PATH = new RegExp(`^${PREVIEWS_PATH}(\\w+)(/.*)$`);

/** A folder of this server, for a content security policy. That has no way to write an IPv6 address. */
function sourceFor(site: Site, { headers }: IncomingMessage, folder: string): string {
  const { host } = new URL(`${site.url.protocol}//${headers.host}`);
  // A proxy may leave the port out of the Host header.
  const origin = host === site.url.hostname ? site.url.origin : `${site.url.protocol}//${host}`;
  return host.startsWith("[") ? "'self'" : origin + folder;
}

/** In a tab of its own, a learner's page could go anywhere. And to lab's own pages it must be no script or worker. */
function requireFrame(request: IncomingMessage): void {
  const { "sec-fetch-dest": destination, "sec-fetch-site": from } = request.headers;
  if (destination === "document" || (from === "same-origin" && !isForFrame(request)))
    throw new HttpError(403, t("This address works only inside its preview."), t("Open the port again."));
}

const problemPage = ({ message, fix }: Problem) => html`<!doctype html>
<meta charset="utf-8">
<title>${message}</title>
<body style="max-width: 36em; margin: 20vh auto; padding: 0 24px; font: 15px/1.5 system-ui, sans-serif">
<h1 style="font-size: 20px; overflow-wrap: anywhere">${message}</h1>
<p>${fix}</p>
`;

/** Add these ahead of the checks and headers of lab's own routes: no cookie counts here, and the origin is `null`. */
export function addPreviewedRoutes(routes: Routes, site: Site, access: Access, previews: Previews): void {
  routes.on(METHODS, `${PREVIEWS_PATH}:secret/*`, async (context) => {
    const { incoming, outgoing } = context.env;
    access.requireOwnName(incoming);
    const { pathname, search } = new URL(context.req.url);
    const [, secret = "", path = ""] = SECRET_AND_PATH.exec(pathname + search) ?? [];
    const headers = confinement(sourceFor(site, incoming, `${PREVIEWS_PATH}${secret}/`));
    for (const [name, value] of Object.entries(headers)) outgoing.setHeader(name, value);
    try {
      requireFrame(incoming);
      if (incoming.method === "OPTIONS" && incoming.headers["access-control-request-method"])
        outgoing.writeHead(204, preflightAnswer(incoming.headers)).end();
      else await previews.answer(secret, path, incoming, outgoing);
    } catch (error) {
      if (outgoing.headersSent || outgoing.destroyed) outgoing.destroy();
      else {
        logFailure("A preview", error);
        const { status, body } = refusalFor(error, previews.languageOf(secret));
        outgoing.writeHead(status, { "content-type": "text/html; charset=utf-8" }).end(String(problemPage(body)));
      }
    }
    return RESPONSE_ALREADY_SENT;
  });
}

export function addPreviewTabRoutes(routes: Routes, site: Site): void {
  routes.on("GET", site.course ? ["/preview", "/board/preview"] : ["/preview"], (context) =>
    page("preview", "lab", {
      framedBy: framingSites(site.course),
      // This also holds wherever the frame's page sends itself.
      frames: [sourceFor(site, context.env.incoming, PREVIEWS_PATH)],
    }),
  );
}
