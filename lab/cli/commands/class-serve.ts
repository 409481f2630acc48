import { wake } from "../../app/class/actions.js";
import { Classroom } from "../../app/class/classroom.js";
import { monitor } from "../../app/class/monitor.js";
import { GradeQueue } from "../../app/scheduler.js";
import { INSTRUCTOR } from "../../app/store/tokens.js";
import type { Pod } from "../../pods/pod.js";
import { Gateway, gatewayKey } from "../../server/gateway/gateway.js";
import { createWebServer } from "../../server/http/server.js";
import type { Site } from "../../server/http/site.js";
import { Links } from "../../server/link/links.js";
import { listen } from "../../server/listen.js";
import { type AddressOptions, publicName, webAddress } from "../../server/web-address.js";
import { hostTerminal, interruption, logEvent, outliveStrayErrors } from "../terminal.js";

export async function run(options: AddressOptions & { port: number }): Promise<never> {
  const classroom = Classroom.open();
  const { host: webHost, url, certificate } = webAddress(options);
  const queue = new GradeQueue(await (await classroom.engine()).capacity());
  const links = new Links((id) => classroom.podOf(id), queue.grade);
  const wakeLinked = async (id: string): Promise<Pod> => {
    const pod = await wake(classroom, id);
    await links.ensure(id);
    return pod;
  };
  const site: Site = {
    url,
    classroom,
    queue,
    secret: gatewayKey().privateKey,
    holderOf: (hash) => classroom.tokens.holderOf(hash),
    nameOf: (id) => classroom.named(id).name,
    exercise: () => classroom.exercise,
    podOf: (id) => classroom.podOf(classroom.named(id).id),
    wake: wakeLinked,
  };
  const gateway = new Gateway(classroom, wakeLinked).server;
  await listen(gateway, options.host, options.port, "--port");
  await listen(createWebServer(site, logEvent, certificate), webHost, options.webPort, "--web-port").catch((error) => {
    gateway.close();
    throw error;
  });
  classroom.set({ address: { host: publicName(options), sshPort: options.port, url: url.origin } });
  hostTerminal.out(`Serving ${classroom.exercise.name}, until Ctrl-C.

  Your board:  ${url.origin}/board#${classroom.tokens.issue(INSTRUCTOR)}
  Learners:    ssh -p ${options.port} ID@${publicName(options)}, or their link to ${url.origin}
  Hand out:    lab class export --format logins
`);
  outliveStrayErrors();
  await monitor(classroom, { onRunning: (id) => links.ensure(id), log: logEvent }, interruption());
  process.exit(0);
}
