import { once } from "node:events";
import { chmodSync, rmSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { openAttempt } from "../../model/open-attempt.js";
import { hostActor } from "../../people/access.js";
import { logForPod } from "../../people/audit.js";
import type { App } from "../../runtime/app.js";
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
  socket.on("error", () => {}).on("close", () => gone.abort());
  const lines = createInterface({ input: socket }).on("error", () => {});
  const [line] = await once(lines, "line", { signal: gone.signal });
  const { stamp, pod, screen, isLive, reason, language, ...order }: ProxyRequest = JSON.parse(line);
  const attempt = stamp === STAMP ? await openAttempt(app, pod, hostActor(reason)) : undefined;
  if (!attempt || (attempt.course.isPersonal ? "own" : "class") !== scope) return;
  const send = (answer: ProxyAnswer): void => void socket.write(`${JSON.stringify(answer)}\n`);
  const terminal = { ...terminalFor(send), screen, isLive };
  send({ accepted: true });
  const logged = (): Promise<number> => {
    const spoken = inLanguageOf(terminal, attempt.exercise(), preferenceFor(order.format, language));
    const invocation = { ...order, attempt, terminal: spoken, signal: gone.signal };
    return logForPod(attempt, { action: "grade" }, () => grade(invocation));
  };
  send({ exit: await reporting(attempt.name, terminal, gone.signal, logged) });
}

/** Answers the host's `lab grade`. Only the state folder's owner can connect. A command that is not answered grades by itself. */
export function answerHostGrades(app: App, scope: Scope): Server {
  const path = proxySocket(scope);
  const isFile = process.platform !== "win32";
  if (isFile) rmSync(path, { force: true });
  return createServer((socket) =>
    serve(app, scope, socket)
      .catch((error) => socket.destroyed || logFailure("lab grade on the host", error))
      .finally(() => socket.end()),
  )
    .on("error", ({ message }) => log(`\`lab grade\` on the host will be slower: ${message}`))
    .listen(path, () => isFile && chmodSync(path, 0o600));
}
