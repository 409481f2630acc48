// The background process that answers the in-pod `lab` of one state folder's own pods.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { lock } from "proper-lockfile";
import { gradePod } from "../../app/grade.js";
import { Pod } from "../../pods/pod.js";
import { Links } from "../link/links.js";
import { agentSocket, agentStamp, forgetLink, pokeAgent, STAYING, wishedNames, wishFolder } from "./control.js";
import { Forwards } from "./forwards.js";

const LOOK_EVERY_MS = 1000;
/** Long enough for a pod to be reset or its engine restarted. */
const GIVE_UP_AFTER_MS = 120_000;

const [stamp, folder, socketPath] = [agentStamp(), wishFolder(), agentSocket()];
const links = new Links((name) => new Pod(name), gradePod);
const forwards = new Forwards();
const lastLinked = new Map<string, number>();

function leave(): never {
  rmSync(socketPath, { force: true });
  process.exit(0);
}

async function reconcile(): Promise<void> {
  const names = wishedNames(folder);
  if (names.length === 0) leave();
  await Promise.all([links.keepOnly(names), forwards.keepOnly(names)]);
  for (const name of names) {
    if ((await links.ensure(name)) || !lastLinked.has(name)) lastLinked.set(name, Date.now());
    if (Date.now() - (lastLinked.get(name) ?? 0) < GIVE_UP_AFTER_MS) continue;
    forgetLink(new Pod(name));
    lastLinked.delete(name);
  }
}

function onPoke(socket: Socket): void {
  socket.on("error", () => {});
  socket.once("data", async (theirs) => {
    if (theirs.toString() !== stamp) leave();
    await reconcile();
    socket.end(STAYING);
  });
}

// Two commands may each start an agent at the same moment; the second finds the first, and goes.
const release = await lock(folder, { stale: 5000, retries: { retries: 100, minTimeout: 100, maxTimeout: 100 } });
if (await pokeAgent()) {
  await release();
  process.exit(0);
}
if (process.platform !== "win32") rmSync(socketPath, { force: true });
await once(createServer(onPoke).listen(socketPath), "listening");
await release();
setInterval(reconcile, LOOK_EVERY_MS);
await reconcile();
