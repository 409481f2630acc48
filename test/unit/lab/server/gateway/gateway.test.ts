import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, connect, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import ssh2 from "ssh2";
import { expect, onTestFinished, test, vi } from "vitest";
import { App } from "../../../../../lab/app/app.js";
import { Classroom } from "../../../../../lab/app/class/classroom.js";
import type { Learner } from "../../../../../lab/app/learner.js";
import { logIn } from "../../../../../lab/app/login.js";
import { Gateway, gatewayKey, hasPostQuantumKeyExchange } from "../../../../../lab/server/gateway/gateway.js";

vi.mock("../../../../../lab/app/login.js");
// What goes wrong here is a hang.
vi.setConfig({ testTimeout: 20_000 });

const HOST = "127.0.0.1";

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, HOST), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

async function clientOf(config: ssh2.ConnectConfig): Promise<ssh2.Client> {
  const client = new ssh2.Client().on("error", () => {}).connect({ host: HOST, username: "ann", ...config });
  onTestFinished(() => void client.destroy());
  await once(client, "ready");
  return client;
}

/** Stands in for a pod's sshd. A command prints the variables that it was given, and a shell prints nothing. */
function startPod(): Promise<number> {
  const pod = new ssh2.Server({ hostKeys: [gatewayKey().privateKey] }, (connection) => {
    connection.on("error", () => {}).on("authentication", (attempt) => attempt.accept());
    connection.on("session", (acceptSession) => {
      const env: Record<string, string> = {};
      acceptSession()
        .on("env", (accept, _reject, { key, val }) => {
          env[key] = val;
          accept?.();
        })
        .on("shell", (accept) => accept())
        .on("exec", (accept) => {
          const channel = accept();
          channel.write(JSON.stringify(env));
          channel.exit(0);
          channel.end();
        });
    });
  });
  return listen(pod);
}

/** A gateway for a class of one. Gives what that learner logs in with. */
async function startGateway(): Promise<{ port: number; password: string }> {
  const home = mkdtempSync(join(tmpdir(), "lab-test-"));
  vi.stubEnv("LAB_HOME", home);
  const classroom = new Classroom(new App());
  onTestFinished(() => {
    classroom.app.classDatabase.close();
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  // Or removing the folder would count as a change to the class.
  vi.spyOn(classroom.app.events, "subscribe").mockReturnValue(() => {});
  const blank = { name: "", username: "", email: "", canvasId: "", sisId: "", section: "", key: "" };
  classroom.enrol({}, [{ ...blank, id: "ann", role: "learner" }]);
  const podPort = await startPod();
  vi.mocked(logIn).mockImplementation(() => clientOf({ port: podPort }));
  const learner = { pod: { folder: home } } as Learner;
  const gateway = new Gateway(classroom, { ownerOf: (name) => name, learner: () => learner, wake: async () => {} });
  return { port: await listen(gateway.server), password: classroom.tokens.issue("ann") };
}

/** The algorithms in the server's first packet (RFC 4253, section 7.1), which anyone can ask for. */
async function offerOf(port: number): Promise<{ keyExchange: string[]; compression: string[] }> {
  const received = await text(connect(port, HOST).end("SSH-2.0-test\r\n").setEncoding("latin1"));
  const packet = Buffer.from(received.slice(received.indexOf("\n") + 1), "latin1");
  // After the packet's length, the padding's length, the type and the cookie.
  let offset = 4 + 1 + 1 + 16;
  const lists = Array.from({ length: 8 }, () => {
    const start = offset + 4;
    offset = start + packet.readUInt32BE(offset);
    return packet.toString("ascii", start, offset).split(",");
  });
  return { keyExchange: lists[0] ?? [], compression: [...new Set(lists.slice(6).flat())] };
}

/** Sends the variables as OpenSSH does, without asking for an answer. Gives those that reached the pod. */
async function variablesInPod(client: ssh2.Client, env: Record<string, string> = {}): Promise<unknown> {
  const protocol = protocolOf(client);
  const exec = protocol.exec.bind(protocol);
  protocol.exec = (channel, ...rest) => {
    for (const [name, value] of Object.entries(env)) protocol.env(channel, name, value, false);
    exec(channel, ...rest);
  };
  const channel = await promisify<ssh2.ClientChannel>((done) => client.exec("env", done))();
  return JSON.parse(await text(channel));
}

/** ssh2's own writer of packets, for what its client has no option to send. */
interface Protocol {
  session(channel: number, window: number, packetSize: number): void;
  env(channel: number, name: string, value: string, wantReply: boolean): void;
  exec(channel: number, command: string, wantReply: boolean): void;
}

const protocolOf = (client: ssh2.Client): Protocol => (client as unknown as { _protocol: Protocol })._protocol;

test("compression is offered only for after the login", async () => {
  const { port } = await startGateway();
  expect((await offerOf(port)).compression).toEqual(["none", "zlib@openssh.com"]);
});

test("a channel with a packet size of 0 ends its connection, and the next login works", async () => {
  const login = await startGateway();
  const client = await clientOf(login);
  const protocol = protocolOf(client);
  const session = protocol.session.bind(protocol);
  protocol.session = (channel, window) => session(channel, window, 0);
  // The shell is silent, since a gateway that took this channel would loop for ever at its first byte of output.
  const isRefused = await new Promise((resolve) => client.shell(false, (error) => resolve(Boolean(error))));
  expect(isRefused).toBe(true);
  expect(await variablesInPod(await clientOf(login))).toEqual({});
});

test("the gateway says that it has a post-quantum key exchange only if it offers one", async () => {
  const { port } = await startGateway();
  const { keyExchange } = await offerOf(port);
  expect(hasPostQuantumKeyExchange()).toBe(keyExchange.includes("mlkem768x25519-sha256"));
});

test.for([
  ["no variable", {}, {}],
  ["only variables that stay outside", { LD_PRELOAD: "x" }, {}],
  ["one variable", { LANG: "ja_JP.UTF-8" }, { LANG: "ja_JP.UTF-8" }],
  [
    "several variables",
    { LANG: "C", LC_TIME: "C", NO_COLOR: "1", PATH: "x" },
    { LANG: "C", LC_TIME: "C", NO_COLOR: "1" },
  ],
] as const)("a command runs for a client that sends %s", async ([, sent, arrived]) => {
  expect(await variablesInPod(await clientOf(await startGateway()), sent)).toEqual(arrived);
});
