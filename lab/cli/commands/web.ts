import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { GradeQueue } from "../../app/scheduler.js";
import { hashOf, newToken } from "../../app/store/tokens.js";
import { SILENT, up } from "../../pods/lifecycle.js";
import { requestLink } from "../../server/agent/control.js";
import { createWebServer } from "../../server/http/server.js";
import type { Site } from "../../server/http/site.js";
import { listen } from "../../server/listen.js";
import { openPod } from "../open-pod.js";
import type { PodOptions } from "../options.js";
import { hostTerminal, interruption, logEvent, outliveStrayErrors } from "../terminal.js";

export async function run(options: PodOptions & { port: number }): Promise<never> {
  const pod = await openPod(options.pod);
  await pod.state();
  const token = newToken();
  const site: Site = {
    url: new URL(`http://127.0.0.1:${options.port}`),
    secret: randomBytes(32),
    queue: new GradeQueue(1),
    holderOf: (hash) => (hash === hashOf(token) ? pod.name : undefined),
    nameOf: () => "",
    exercise: () => pod.exercise,
    podOf: () => pod,
    async wake() {
      if (!(await pod.state()).running) await up(pod, { ...pod.record, exercise: pod.exercise }, SILENT);
      await requestLink(pod);
      return pod;
    },
  };
  await listen(createWebServer(site, logEvent), site.url.hostname, options.port, "--port");
  hostTerminal.out(`Open this link. It works until you press Ctrl-C.\n\n  ${site.url.origin}/#${token}\n`);
  outliveStrayErrors();
  await once(interruption(), "abort");
  process.exit(0);
}
