import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { $ } from "zx";
import { SILENT } from "../dist/common/progress.js";
import { capture } from "../dist/lab/engines/capture.js";
import { connect } from "../dist/lab/engines/connect.js";
import { findDocker } from "../dist/lab/engines/docker/discovery.js";
import { startingWorkspace } from "../dist/lab/exercises/solved.js";

export const BIN = fileURLToPath(new URL("../dist/lab/cli/main.js", import.meta.url));
export const { docker } = await findDocker();
export const lab = (...args) => $({ quiet: true, input: "" })`node ${BIN} ${args}`;

export const engine = await connect({ name: "docker" });

export async function solvedWorkspace(exercise) {
  const image = await engine.provideImage(exercise, SILENT);
  return startingWorkspace(exercise, exercise.steps.length, engine, image, SILENT);
}

/** The baseline of every grading ratio: the solution's commands, one after another, as the pod itself times them. */
export async function plainRerun(exercise, id) {
  const commands = exercise.steps.flatMap(({ solve }) => solve).join("\n");
  const script = `cd ${exercise.root}; TIMEFORMAT=%R; time {\n${commands}\n} >/dev/null 2>&1`;
  const { exitCode, stderr } = await capture(engine, id, ["bash", "-ec", script], undefined, 600_000);
  if (exitCode !== 0) throw new Error(`The solution of ${exercise.name} fails: ${stderr}`);
  return Number(stderr);
}

export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function middleOf(numbers) {
  return numbers.toSorted((left, right) => left - right)[Math.floor(numbers.length / 2)];
}

/** `prepare` runs before each round and is not timed. */
export async function median(work, prepare = () => {}, rounds = 3) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    await prepare(round);
    times.push(await seconds(work));
  }
  return middleOf(times);
}

export function show(name, amount, unit, figure, target) {
  const verdict = target === undefined ? "" : `  ${figure <= target ? "meets" : "MISSES"} ${target}`;
  const ratio = unit === "s" && figure !== undefined ? `  ratio ${figure.toFixed(3)}` : "";
  console.log(`${name.padEnd(52)}${amount.toFixed(unit === "s" ? 2 : 1).padStart(7)} ${unit}${ratio}${verdict}`);
  if (figure > target) process.exitCode = 1;
}

export function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

export async function inNewHome(work) {
  const home = mkdtempSync(join(tmpdir(), "lab-bench-"));
  process.env.LAB_HOME = home;
  try {
    await work(home);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** Shared pages are split among their users, so the sum is what all processes really hold. */
export function usedMebibytes() {
  const sizeOf = (pid) => {
    try {
      return Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0);
    } catch {
      return 0;
    }
  };
  const kernel = /^(?:SUnreclaim|KernelStack|PageTables): +(\d+)/gm;
  const inKernel = [...readFileSync("/proc/meminfo", "utf8").matchAll(kernel)].map(([, size]) => Number(size));
  return [...readdirSync("/proc").filter(Number).map(sizeOf), ...inKernel].reduce((sum, size) => sum + size) / 1024;
}
