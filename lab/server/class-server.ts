import { holderOf, INSTRUCTOR } from "../app/access.js";
import type { Classroom } from "../app/class/classroom.js";
import { monitor } from "../app/class/monitor.js";
import type { Learner } from "../app/learner.js";
import { wake } from "../app/login.js";
import { keepWarm } from "../app/warmth.js";
import { Gateway, gatewayKey } from "./gateway/gateway.js";
import { createWebServer } from "./http/server.js";
import type { Site } from "./http/site.js";
import { Links } from "./link/links.js";
import { listen } from "./listen.js";
import { log, outliveStrayErrors } from "./log.js";
import { answerHostGrades } from "./proxy/server.js";
import { type AddressOptions, publicName, webAddress } from "./web-address.js";

export interface ClassServer {
  boardLink: string;
  /** Watches over the pods until the signal. */
  run(signal: AbortSignal): Promise<void>;
}

/** Opens a class's doors: the SSH gateway, the pages, and the links to its pods. */
export async function startClassServer(
  classroom: Classroom,
  options: AddressOptions & { port: number },
): Promise<ClassServer> {
  const { host: webHost, url, certificate } = webAddress(options);
  await classroom.engine();
  const links = new Links((id) => classroom.learner(id));
  const wakeLinked = async (learner: Learner): Promise<void> => {
    await wake(learner);
    await links.ensure(learner.id);
  };
  const site: Site = {
    app: classroom.app,
    classroom,
    url,
    secret: gatewayKey().privateKey,
    holderOf: (hash) => holderOf(classroom, hash),
    learner: (id) => classroom.learner(classroom.named(id).id),
    wake: wakeLinked,
  };
  const gateway = new Gateway(classroom, wakeLinked).server;
  await listen(gateway, options.host, options.port, "--port");
  await listen(createWebServer(site, certificate), webHost, options.webPort, "--web-port").catch((error) => {
    gateway.close();
    throw error;
  });
  classroom.set({ address: { host: publicName(options), sshPort: options.port, url: url.origin } });
  keepWarm(classroom.app);
  answerHostGrades(classroom.app, "class");
  outliveStrayErrors();
  return {
    boardLink: `${url.origin}/board#${classroom.tokens.issue(INSTRUCTOR)}`,
    run: (signal) => monitor(classroom, { onRunning: ({ id }) => links.ensure(id), log }, signal),
  };
}
