import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { expect, vi } from "vitest";
import { capture } from "#lab/engines/capture.js";
import { openAttempt } from "#lab/model/open-attempt.js";
import { lockFolder } from "#lab/pods/lock.js";
import { atEnd } from "./at-end.js";
import { classBasics } from "./class-basics.js";
import { logsExercise } from "./exercises.js";
import { fileWith, scratchFolder } from "./folders.js";
import { newLab } from "./lab.js";

/** A state folder for a class on the engine. Its server is a process, and is reached with the OpenSSH client. */
export async function newClass(options) {
  const room = await classBasics(newLab(options));
  const sshOptions = [
    "StrictHostKeyChecking=accept-new",
    `UserKnownHostsFile=${join(scratchFolder(), "known")}`,
    "NumberOfPasswordPrompts=1",
    "IdentitiesOnly=yes",
    "LogLevel=ERROR",
    `Port=${room.port}`,
  ];
  const podNamed = async (name) => (await openAttempt(room.openApp(), name, { role: "instructor", name: "test" })).pod;
  atEnd(() => room.stop());
  return Object.assign(room, {
    server: undefined,
    output: "",
    enrol: (roster, ...args) => room.run(["class", "up", fileWith("roster.csv", roster), ...args]),
    async serve(...args) {
      room.output = "";
      const ports = ["--port", String(room.port), "--web-port", String(room.webPort)];
      room.server = room.spawn(["class", "serve", ...ports, ...args], { all: true });
      room.server.all.on("data", (chunk) => {
        room.output += chunk;
      });
      await vi.waitFor(() => expect(room.output).toContain("Hand out"), 60_000);
      room.boardLink = /\S+\/board#\w+/.exec(room.output)[0];
    },
    async stop(signal = "SIGTERM") {
      room.server?.kill(signal);
      await room.server;
    },
    /** Runs ssh, sftp or scp, with a token for the password. */
    client(program, args, { token = "", ...more } = {}) {
      const env = { SSH_ASKPASS: join(import.meta.dirname, "askpass"), SSH_ASKPASS_REQUIRE: "force", TOKEN: token };
      return execa(program, ["-F", "/dev/null", ...sshOptions.flatMap((each) => ["-o", each]), ...args], {
        reject: false,
        input: "",
        env,
        ...more,
      });
    },
    /** `name` is an id, or ID+EXERCISE. */
    as: (name, command, { flags = [], ...more } = {}) =>
      room.client("ssh", [...flags, `${name}@127.0.0.1`, command], {
        token: room.logins[name.split("+")[0]]?.token,
        ...more,
      }),
    /** Runs a script in a learner's pod, past the server. */
    work: (name, script) => room.sh(script, "--pod", name),
    /** As a program that was left running would, or the engine's own client: lab knows nothing of it. */
    async workUnseen(name, script) {
      const pod = await podNamed(name);
      const command = ["bash", "-ec", `cd ${pod.address().root}; ${script}`];
      const { exitCode, stderr } = await capture(await pod.engine(), pod.id, command);
      expect(exitCode, stderr).toBe(0);
    },
    /** Resolves, once it has the pod's lock, to what releases it. */
    async holdLock(name) {
      const { release } = await lockFolder((await podNamed(name)).folder);
      return release;
    },
    /** Exports the grades. `totals` are by id, and `named` has the pods that it warns of. */
    async grades(...flags) {
      const { stdout, stderr, exitCode } = await room.run(["class", "export", ...flags]);
      const totals = Object.fromEntries(parse(stdout, { columns: true }).map(({ id, total }) => [id, Number(total)]));
      return { totals, stderr, exitCode, named: [...stderr.matchAll(/^lab: ([\w+]+): /gm)].map(([, name]) => name) };
    },
  });
}

/** A class whose roster is enrolled: with these flags, or else on a new `logsExercise`. */
export async function enrolledClass(roster, ...flags) {
  const room = await newClass();
  const { exitCode, stderr } = await room.enrol(roster, ...(flags.length > 0 ? flags : ["--exercise", logsExercise()]));
  expect(exitCode, stderr).toBe(0);
  return room;
}

/** As `enrolledClass`, with its server running and its logins handed out. */
export async function servedClass(roster, ...flags) {
  const room = await enrolledClass(roster, ...flags);
  await room.serve();
  await room.handOut();
  return room;
}

/** A new key pair: its private file, and its line for a roster. */
export async function newSshKey(...flags) {
  const file = join(scratchFolder(), "key");
  await execa("ssh-keygen", ["-q", "-N", "", "-C", "", "-f", file, ...flags]);
  return { file, line: (await execa("cat", [`${file}.pub`])).stdout.trim() };
}
