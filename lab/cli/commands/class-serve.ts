import { hostname } from "node:os";
import { wake } from "../../classroom/actions.js";
import { Classroom } from "../../classroom/classroom.js";
import { Gateway } from "../../classroom/gateway/gateway.js";
import { monitor } from "../../classroom/monitor.js";
import { GradeQueue } from "../../classroom/queue.js";
import type { Pod } from "../../pods/pod.js";
import { Links } from "../link/links.js";
import { listen } from "../listen.js";
import { hostTerminal, interruption, outliveStrayErrors } from "../terminal.js";

interface Options {
  host: string;
  port: number;
  publicHost?: string;
}

export async function run({ host, port, publicHost }: Options): Promise<never> {
  const classroom = Classroom.open();
  const queue = new GradeQueue(await (await classroom.engine()).capacity());
  const links = new Links((id) => classroom.podOf(id), queue.grade);
  const wakeLinked = async (id: string): Promise<Pod> => {
    const pod = await wake(classroom, id);
    await links.ensure(id);
    return pod;
  };
  await listen(new Gateway(classroom, wakeLinked).server, host, port, "--port");
  const name = publicHost ?? (["0.0.0.0", "::"].includes(host) ? hostname() : host);
  classroom.set({ address: { ...classroom.settings.address, host: name, sshPort: port } });
  hostTerminal.out(`Serving ${classroom.exercise.name}. Learners log in with: ssh -p ${port} ID@${name}\n`);
  outliveStrayErrors();
  const log = (text: string): void => hostTerminal.progress.step(`${new Date().toLocaleTimeString("sv")} ${text}`);
  await monitor(classroom, { onRunning: (id) => links.ensure(id), log }, interruption());
  process.exit(0);
}
