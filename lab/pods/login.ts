import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Duplex } from "node:stream";
import pRetry from "p-retry";
import ssh2 from "ssh2";
import writeFileAtomic from "write-file-atomic";
import { LabError, messageOf, SystemError } from "../../common/errors.js";
import { shellWord } from "../../common/shell-word.js";
import { oneLine } from "../../common/text.js";
import type { PodProcess } from "../engines/engine.js";
import type { Pod } from "./pod.js";

const LOGIN_DEADLINE_MS = 20_000;
const ATTEMPTS_BETWEEN_CONFIG_TESTS = 20;

export const keyFileOf = (pod: Pod): string => join(pod.folder, "id_ecdsa");
const knownHostsOf = (pod: Pod): string => join(pod.folder, "known_hosts");

/** Reads the key in this file, and first makes one if there is none. */
export function provideKey(file: string): { privateKey: Buffer; publicKey: string } {
  if (!existsSync(file))
    writeFileAtomic.sync(file, ssh2.utils.generateKeyPairSync("ecdsa", { bits: 256 }).private, { mode: 0o600 });
  const privateKey = readFileSync(file);
  const parsed = ssh2.utils.parseKey(privateKey);
  if (parsed instanceof Error)
    throw new SystemError(`The key ${file} is damaged.`, "Delete it, and lab will make a new one.");
  return { privateKey, publicKey: `${parsed.type} ${parsed.getPublicSSH().toString("base64")}` };
}

/** Every SSH login of lab's own, whichever way it goes. */
function logIn(pod: Pod, route: ssh2.ConnectConfig): Promise<ssh2.Client> {
  const { privateKey } = provideKey(keyFileOf(pod));
  return new Promise((resolve, reject) => {
    const client = new ssh2.Client();
    client
      .on("ready", () => resolve(client))
      .on("error", reject)
      .on("close", () => reject(new Error("the connection closed")));
    client.connect({ username: "root", privateKey, readyTimeout: LOGIN_DEADLINE_MS, ...route });
    client.setNoDelay(true);
  });
}

/** An sshd for one connection, on an exec. That needs no network, and no host key to say whose pod it is. */
export async function startSshd(pod: Pod): Promise<PodProcess> {
  const sshd = await (await pod.engine()).exec(pod.id, ["lab-pod", "serve", provideKey(keyFileOf(pod)).publicKey]);
  sshd.stderr.resume();
  return sshd;
}

export async function logInTo(pod: Pod, sshd: PodProcess): Promise<ssh2.Client> {
  const sock = Duplex.from({ readable: sshd.stdout, writable: sshd.stdin });
  void sshd.exitCode.then(() => sock.destroy());
  try {
    return (await logIn(pod, { sock })).on("close", () => sshd.disconnect());
  } catch (error) {
    sshd.disconnect();
    throw new SystemError(
      `The pod's sshd does not let you in: ${messageOf(error)}.`,
      "Ask your instructor to reset the pod and restore your work.",
      { cause: error },
    );
  }
}

/** Logs in through the published port, as the printed ssh line does, and out again. */
export async function testLogin(pod: Pod, port: number): Promise<void> {
  if (!existsSync(knownHostsOf(pod)) || !existsSync(keyFileOf(pod))) throw new Error("its keys are missing");
  const hostKey = readFileSync(knownHostsOf(pod), "utf8").trim().split(" ")[2];
  const hostVerifier = (offered: Buffer): boolean => offered.toString("base64") === hostKey;
  (await logIn(pod, { host: "127.0.0.1", port, hostVerifier })).end();
}

/** Lets the pod's login key in, and learns its host key over the engine's own channel. */
async function exchangeKeys(pod: Pod, port: number): Promise<void> {
  const { publicKey } = provideKey(keyFileOf(pod));
  const { stdout, stderr } = await pod.run(["lab-pod", "admit", publicKey]);
  const hostKey = /^ssh-ed25519 ([\w+/=]+)/m.exec(stdout)?.[1];
  if (!hostKey)
    throw new SystemError(
      `The pod cannot set up its SSH keys: ${oneLine(stdout + stderr).slice(0, 200)}`,
      `${pod.command("reset")} saves your work and gives you a new pod.`,
    );
  writeFileAtomic.sync(knownHostsOf(pod), `[127.0.0.1]:${port} ssh-ed25519 ${hostKey}\n`, { fsync: false });
}

/** Returns once a login through the published port works. */
export async function awaitLogin(pod: Pod, port: number): Promise<void> {
  await exchangeKeys(pod, port);
  await pRetry(() => testLogin(pod, port), {
    retries: Number.POSITIVE_INFINITY,
    maxRetryTime: LOGIN_DEADLINE_MS,
    minTimeout: 50,
    factor: 1,
    async onFailedAttempt({ attemptNumber }) {
      if (attemptNumber % ATTEMPTS_BETWEEN_CONFIG_TESTS !== 0) return;
      const { exitCode, stderr } = await pod.run(["/usr/sbin/sshd", "-t"]);
      if (exitCode !== 0) throw new Error(stderr || "sshd cannot start");
    },
  }).catch((error) => {
    if (error instanceof LabError) throw error;
    throw new SystemError(
      `The pod runs, but SSH login on 127.0.0.1:${port} fails: ${oneLine(messageOf(error)).slice(0, 300)}`,
      `${pod.command("shell")} gets in without SSH. ${pod.command("reset")} saves your work and gives you a new pod.`,
      { cause: error },
    );
  });
}

/** ssh splits an option's value again, by rules of its own. PowerShell cannot pass double quotes on. */
function optionValue(path: string, isWindows: boolean): string {
  if (isWindows) return path.replace(/[ ']/g, "\\$&");
  return /[ ']/.test(path) ? `"${path}"` : path;
}

export function sshLine(port: number, key: string, knownHosts: string, platform = process.platform): string {
  const isWindows = platform === "win32";
  // Git Bash would drop backslashes, and every ssh on Windows takes slashes.
  const slashed = (path: string): string => (isWindows ? path.replaceAll("\\", "/") : path);
  const options = ["IdentitiesOnly=yes", `UserKnownHostsFile=${optionValue(slashed(knownHosts), isWindows)}`];
  return ["ssh", "-p", String(port), "-i", slashed(key), ...options.flatMap((each) => ["-o", each]), "root@127.0.0.1"]
    .map((word) => shellWord(word, platform))
    .join(" ");
}

/** Only options that editors' remote modes can turn into an ssh_config entry. */
export function sshCommand(pod: Pod, port: number): string {
  return sshLine(port, keyFileOf(pod), knownHostsOf(pod));
}
