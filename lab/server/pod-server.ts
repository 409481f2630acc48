import { Attempt } from "../model/attempt.js";
import { ownAttempt } from "../model/open-attempt.js";
import { soleSignIn } from "../people/sign-ins.js";
import { keepCaches } from "../runtime/grade-caches.js";
import { newToken } from "../store/tokens.js";
import { wake } from "../workspace/login.js";
import { requestLink } from "./agent/control.js";
import { createWebServer } from "./http/server.js";
import type { Site } from "./http/site.js";
import { listen } from "./listen.js";
import { outliveStrayErrors } from "./log.js";

/** Serves the learner's page for one pod, on loopback. Resolves to the link, which works while this process lives. */
export async function startPodServer(first: Attempt, port: number): Promise<string> {
  const { app, id, assignment, course } = first;
  await first.podState();
  const token = newToken();
  const site: Site = {
    app,
    url: new URL(`http://127.0.0.1:${port}`),
    signIns: soleSignIn(id, token),
    ownerOf: (name) => name,
    attempt: () => (course.isPersonal ? ownAttempt(app, id) : new Attempt(assignment, id)),
    hold: () => () => {},
    async wake(attempt) {
      await wake(attempt);
      await requestLink(attempt);
    },
  };
  await listen(createWebServer(site), site.url.hostname, port, "--port");
  keepCaches(app);
  outliveStrayErrors();
  return `${site.url.origin}/#${token}`;
}
