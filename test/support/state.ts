import { setMaxListeners } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { execa } from "execa";
import { expect } from "vitest";
import { terminalOn } from "#lab/cli/host.js";
import { runCommand } from "#lab/cli/run.js";
import { App } from "#lab/runtime/app.js";
import { atEnd } from "./at-end.js";
import { clockWith } from "./clock.mjs";
import { fileWith, ROOT, scratchFolder } from "./folders.js";

export const BIN = join(ROOT, "dist/lab/cli/main.js");

function collector() {
  const chunks = [];
  const write = (chunk, _encoding, done) => {
    chunks.push(chunk);
    done();
  };
  // As execa gives it.
  const text = () => Buffer.concat(chunks).toString().replace(/\n$/, "");
  return Object.assign(new Writable({ write }), { text });
}

/**
 * A state folder of its own, and `lab` on it. `run`, `ok` and `json` run the command in this process, which is a
 * hundred times cheaper than starting one, unless `bin` names a program to start.
 */
export function newState({ bin } = {}) {
  const [home, clockFile] = [scratchFolder(), fileWith("clock", "[]")];
  const env = { LAB_HOME: home, CLOCK_FILE: clockFile };
  const jumps = [];
  const clock = clockWith(() => jumps);
  const ended = new AbortController();
  // Each process that a test starts listens for its end.
  setMaxListeners(0, ended.signal);
  const homeBefore = process.env.LAB_HOME;
  atEnd(() => {
    ended.abort();
    process.env.LAB_HOME = homeBefore;
  });
  let program = bin ?? BIN;

  /** Code in this process works on one state folder at a time. */
  const enter = () => Object.assign(process.env, { LAB_HOME: home });

  /** A process of its own: to signal it, to read its output as it comes, or to change its environment. */
  function spawn(args, options = {}) {
    const child = execa("node", [program, ...args], {
      reject: false,
      input: "",
      ...options,
      env: { ...env, ...options.env },
    });
    ended.signal.addEventListener("abort", () => child.kill("SIGKILL"));
    return child;
  }

  /** An `answer` is typed at a terminal. */
  async function runHere(args, { answer, input = answer ? `${answer}\n` : "" } = {}) {
    enter();
    const stdin = Object.assign(Readable.from([Buffer.from(input)]), { isTTY: answer !== undefined });
    const streams = { stdin, stdout: collector(), stderr: collector() };
    const host = { streams, terminal: terminalOn(streams), clock, interruption: () => ended.signal };
    const exitCode = await runCommand(host, args);
    await nextTurn();
    return { exitCode, stdout: streams.stdout.text(), stderr: streams.stderr.text() };
  }

  const run = bin ? spawn : runHere;
  enter();
  return {
    home,
    env,
    clock,
    enter,
    spawn,
    run,
    async ok(...args) {
      const { exitCode, stdout, stderr } = await run(args);
      expect(exitCode, `lab ${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
      return stdout;
    },
    async json(...args) {
      const { stdout, stderr } = await run([...args, "--format", "json"]);
      expect(stdout, stderr).not.toBe("");
      return JSON.parse(stdout);
    },
    /** The clock runs on from there. A process that was started before the first call keeps the real time. */
    setClock(at) {
      program = join(import.meta.dirname, "clocked-lab.mjs");
      jumps.push([Date.now(), new Date(at).getTime() - Date.now()]);
      writeFileSync(`${clockFile}.new`, JSON.stringify(jumps));
      renameSync(`${clockFile}.new`, clockFile);
    },
    /** For calling a use case directly. */
    openApp() {
      enter();
      const app = new App(clock);
      atEnd(() => app.close());
      return app;
    },
  };
}
