import { holderOf, hostActor, INSTRUCTOR, staffOf } from "../app/access.js";
import type { Classroom } from "../app/class/classroom.js";
import { monitor } from "../app/class/monitor.js";
import { podNamed, splitPodName } from "../app/class/pod-names.js";
import { WorkWatch } from "../app/class/work-watch.js";
import { DeadlineWatch } from "../app/course/deadline-watch.js";
import { EditWatch } from "../app/course/edit-watch.js";
import { IdlePods } from "../app/course/idle.js";
import type { Learner } from "../app/learner.js";
import { wake } from "../app/login.js";
import { LmsWatch } from "../app/lti/lms-watch.js";
import { keepWarm } from "../app/warmth.js";
import { Gateway, gatewayKey } from "./gateway/gateway.js";
import { createWebServer } from "./http/server.js";
import type { Site } from "./http/site.js";
import { Links } from "./link/links.js";
import { listen } from "./listen.js";
import { log } from "./log.js";
import { answerHostGrades } from "./proxy/server.js";
import { type AddressOptions, publicName, webAddress } from "./web-address.js";

export interface ClassServer {
  boardLink: string;
  /** Watches over the pods and the deadlines, until the signal. */
  run(): Promise<void>;
}

/** Opens a class's doors: the SSH gateway, the pages, and the links to its pods. */
export async function startClassServer(
  classroom: Classroom,
  options: AddressOptions & { port: number; reason?: string },
  signal: AbortSignal,
): Promise<ClassServer> {
  const { host: webHost, url, certificate } = webAddress(options);
  const links = new Links((name) => podNamed(classroom, name, "staff"));
  const idle = new IdlePods(classroom.app);
  classroom.app.events.subscribe((key) => idle.touch(key));
  const wakeLinked = async (learner: Learner): Promise<void> => {
    idle.touch(learner.pod.key);
    await wake(learner);
    await links.ensure(learner.name);
  };
  const site: Site = {
    app: classroom.app,
    classroom,
    url,
    secret: gatewayKey().privateKey,
    holderOf: (hash) => holderOf(classroom, hash),
    ownerOf: (name) => splitPodName(classroom, name)?.member.id,
    learner(name, holder) {
      const learner = podNamed(classroom, name, staffOf(classroom, holder) ? "staff" : "learner");
      classroom.named(learner.id);
      return learner;
    },
    hold: (learner) => idle.hold(learner),
    wake: wakeLinked,
  };
  const deadlines = new DeadlineWatch(classroom, log, signal);
  // Before anyone can log in and change what a missed deadline should have saved.
  await deadlines.look();
  const gateway = new Gateway(classroom, site).server;
  await listen(gateway, options.host, options.port, "--port");
  const web = createWebServer(site, certificate);
  await listen(web, webHost, options.webPort, "--web-port").catch((error) => {
    gateway.close();
    throw error;
  });
  classroom.set({ address: { host: publicName(options), sshPort: options.port, url: url.origin } });
  keepWarm(classroom.app);
  const grades = answerHostGrades(classroom.app, "class");
  classroom.log.append(
    { actor: hostActor(), reason: options.reason },
    { action: "serve", detail: `a new link for the instructor, to ${url.origin}` },
  );
  return {
    boardLink: `${url.origin}/board#${classroom.tokens.issue(INSTRUCTOR)}`,
    async run() {
      const edits = new EditWatch(classroom, log, signal);
      const lms = new LmsWatch(classroom, log, signal);
      const work = new WorkWatch();
      const onRunning = async (learner: Learner): Promise<unknown> =>
        (await idle.stopIfIdle(learner)) ||
        Promise.all([
          links.ensure(learner.name),
          edits.deliverTo(learner),
          work.look(learner, idle.connectedAtMs(learner)),
        ]);
      await Promise.all([monitor(classroom, { onRunning, log }, signal), deadlines.run(), edits.run(), lms.run()]);
      for (const server of [gateway, web, grades]) server.close();
      await classroom.app.warmth?.sandboxes.endAll();
    },
  };
}
