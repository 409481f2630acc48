import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import ssh2 from "ssh2";
import writeFileAtomic from "write-file-atomic";
import { messageOf, SystemError } from "../../common/errors.js";
import { shellWord } from "../../common/shell-word.js";
import { oneLine } from "../../common/text.js";
import { capture } from "../engines/capture.js";
import type { Pod } from "./pod.js";

const LOGIN_DEADLINE_MS = 20_000;

export interface Login {
  privateKey: Buffer;
  /** In base64, as known_hosts has it. */
  hostKey: string;
}

export const keyFileOf = (pod: Pod): string => join(pod.folder, "id_ecdsa");
const knownHostsOf = (pod: Pod): string => join(pod.folder, "known_hosts");

/** ECDSA, because ssh2 now and then writes an Ed25519 key that nothing can read. */
export function provideKey(file: string): { privateKey: Buffer; publicKey: string } {
  if (!existsSync(file))
    writeFileAtomic.sync(file, ssh2.utils.generateKeyPairSync("ecdsa", { bits: 256 }).private, { mode: 0o600 });
  const privateKey = readFileSync(file);
  const parsed = ssh2.utils.parseKey(privateKey);
  if (parsed instanceof Error)
    throw new SystemError(`The key ${file} is damaged.`, "Delete it, and lab will make a new one.");
  return { privateKey, publicKey: `${parsed.type} ${parsed.getPublicSSH().toString("base64")}` };
}

/** Lets the pod's login key in, and learns its host key over the engine's own channel. */
export async function admit(pod: Pod, port: number): Promise<Login> {
  const { privateKey, publicKey } = provideKey(keyFileOf(pod));
  const { stdout, stderr } = await capture(await pod.engine(), pod.id, ["lab-pod", "admit", publicKey]);
  const hostKey = /^ssh-ed25519 ([\w+/=]+)/m.exec(stdout)?.[1];
  if (!hostKey)
    throw new SystemError(
      `The pod cannot set up its SSH keys: ${oneLine(stdout + stderr).slice(0, 200)}`,
      `${pod.command("reset")} saves your work and gives you a new pod.`,
    );
  writeFileAtomic.sync(knownHostsOf(pod), `[127.0.0.1]:${port} ssh-ed25519 ${hostKey}\n`, { fsync: false });
  return { privateKey, hostKey };
}

function logIn({ privateKey, hostKey }: Login, route: ssh2.ConnectConfig): Promise<ssh2.Client> {
  const hostVerifier = (offered: Buffer): boolean => offered.toString("base64") === hostKey;
  return new Promise((resolve, reject) => {
    const client = new ssh2.Client();
    client
      .on("ready", () => resolve(client))
      .on("error", reject)
      .on("close", () => reject(new Error("the connection closed")));
    client.connect({ username: "root", privateKey, hostVerifier, readyTimeout: LOGIN_DEADLINE_MS, ...route });
    client.setNoDelay(true);
  });
}

export async function tryLogin(login: Login, port: number): Promise<string | undefined> {
  return logIn(login, { host: "127.0.0.1", port }).then((client) => void client.end(), messageOf);
}

/** Returns once a login through the published port works. */
export async function awaitLogin(pod: Pod, login: Login, port: number): Promise<void> {
  const deadline = Date.now() + LOGIN_DEADLINE_MS;
  for (let attempt = 1; ; attempt++) {
    const refusal = await tryLogin(login, port);
    if (refusal === undefined) return;
    const test = attempt % 20 === 0 ? await capture(await pod.engine(), pod.id, ["/usr/sbin/sshd", "-t"]) : undefined;
    if (test?.exitCode || Date.now() > deadline) {
      throw new SystemError(
        `The pod runs, but SSH login on 127.0.0.1:${port} fails: ${oneLine(test?.stderr || refusal).slice(0, 300)}`,
        `${pod.command("shell")} gets in without SSH, also on a remote engine. ${pod.command("reset")} saves your work and gives you a new pod.`,
      );
    }
    await sleep(50);
  }
}

/** Only options that editors' remote modes can turn into an ssh_config entry. */
export function sshCommand(pod: Pod, port: number): string {
  const knownHosts = knownHostsOf(pod).includes(" ") ? `"${knownHostsOf(pod)}"` : knownHostsOf(pod);
  const words = [
    "ssh",
    "-p",
    String(port),
    "-i",
    keyFileOf(pod),
    "-o",
    "IdentitiesOnly=yes",
    "-o",
    `UserKnownHostsFile=${knownHosts}`,
    "root@127.0.0.1",
  ];
  return words.map(shellWord).join(" ");
}

export function knownHostKey(pod: Pod): string | undefined {
  return existsSync(knownHostsOf(pod)) ? readFileSync(knownHostsOf(pod), "utf8").trim().split(" ")[2] : undefined;
}
