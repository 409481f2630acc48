import { once } from "node:events";
import { chmodSync, rmSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { hostActor } from "../../app/access.js";
import type { App } from "../../app/app.js";
import { logForPod } from "../../app/class/staff-log.js";
import { openLearner } from "../../app/open-learner.js";
import { grade } from "../../terminal/grade.js";
import { inLanguageOf, preferenceFor } from "../../terminal/speaking.js";
import { reporting, terminalFor } from "../link/request.js";
import { buildStamp } from "../local-sockets.js";
import { log, logFailure } from "../log.js";
import { type ProxyAnswer, type ProxyRequest, proxySocket, type Scope } from "./client.js";

// Taken at load, so that a server which outlives an upgrade leaves grades to the newer command.
const STAMP = buildStamp();

async function serve(app: App, scope: Scope, socket: Socket): Promise<void> {
  const gone = new AbortController();
  socket.on("close", () => gone.abort());
  const [line] = await once(
    createInterface({ input: socket }).on("error", () => {}),
    "line",
    { signal: gone.signal },
  );
  const { stamp, pod, screen, isLive, reason, language, ...order }: ProxyRequest = JSON.parse(line);
  const learner = stamp === STAMP ? await openLearner(app, pod) : undefined;
  if (!learner || (learner.classroom ? "class" : "own") !== scope) return;
  const send = (answer: ProxyAnswer): void => void socket.write(`${JSON.stringify(answer)}\n`);
  const terminal = { ...terminalFor(send), screen, isLive };
  send({ accepted: true });
  const logged = (): Promise<number> => {
    const spoken = inLanguageOf(terminal, learner.exercise, preferenceFor(order.format, language));
    const invocation = { ...order, learner, terminal: spoken, watch: false, signal: gone.signal };
    return logForPod(learner, { actor: hostActor(), reason }, { action: "grade" }, () => grade(invocation));
  };
  send({ exit: await reporting(learner, terminal, gone.signal, logged) });
}

/** Answers the host's `lab grade`. Only the state folder's owner can connect. A command that is not answered grades by itself. */
export function answerHostGrades(app: App, scope: Scope): Server {
  const path = proxySocket(scope);
  const isFile = process.platform !== "win32";
  if (isFile) rmSync(path, { force: true });
  return createServer((socket) =>
    serve(
      app,
      scope,
      socket.on("error", () => {}),
    )
      .catch((error) => socket.destroyed || logFailure("lab grade on the host", error))
      .finally(() => socket.end()),
  )
    .on("error", ({ message }) => log(`\`lab grade\` on the host will be slower: ${message}`))
    .listen(path, () => isFile && chmodSync(path, 0o600));
}
