// Each Node under an author's program loads this first. grader/kinds/program/notes.ts has the format of the notes.
const { appendFileSync, readFileSync } = require("node:fs");
const { basename } = require("node:path");
const { fileURLToPath } = require("node:url");

/** Each costs a look at the stack. */
const MAX_FOLLOWED = 20_000;
const { CHECKS, LAB_NOTES, LAB_TESTS, NODE_TEST_CONTEXT } = process.env;
const IS_INLINE = process.execArgv.some((option) => /^(-e|-p|-pe|--eval|--print)\b/.test(option));
const PROGRAM = IS_INLINE ? "" : (process.argv[1] ?? "").replace(/^-$/, "");

const flat = (field) => String(field).replace(/[\t\n]/g, " ");

function note(...fields) {
  try {
    appendFileSync(LAB_NOTES, `${fields.map(flat).join("\t")}\n`);
  } catch {
    // The program must run as it would without notes.
  }
}

function describe(site, caller) {
  const name = site.getFileName() ?? "<string>";
  const file = name.startsWith("file:") ? fileURLToPath(name) : name.replace(/^\[(eval|stdin)\].*/, "");
  const isLoading = /^node:internal\/modules\//.test(caller?.getFileName() ?? "");
  return `${Number(isLoading)}:${site.getLineNumber()}:${file}`;
}

function callSites(count, below) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = {};
  Object.assign(Error, { prepareStackTrace: (_, sites) => sites, stackTraceLimit: count });
  Error.captureStackTrace(holder, below);
  const sites = holder.stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return sites;
}

/** This is called from within `process.exit`, so the stack says who called that. */
function noteExit(code) {
  const sites = callSites(100, noteExit);
  const frames = sites.map((site, at) => describe(site, sites[at + 1])).filter((frame) => !frame.includes(":<"));
  note("exit", code, process.mainModule?.filename ?? PROGRAM, ...frames.reverse());
}

/** Node exits with 0 when all that is left is waiting for a promise, so the rest of the author's program never runs. */
function followPromises() {
  const waiting = new Map();
  const stop = require("node:v8").promiseHooks.onInit(function onInit(promise, parent) {
    if (!parent) return;
    const site = callSites(2, onInit).find((each) => each.getFileName());
    if (IS_INLINE ? site?.getFileName().startsWith("[eval]") : site?.getFileName().includes(CHECKS))
      waiting.set(promise, site);
    if (++followed === MAX_FOLLOWED) stop();
  });
  let followed = 0;
  require("node:v8").promiseHooks.onSettled((promise) => waiting.delete(promise));
  process.once("beforeExit", () =>
    process.once("exit", () => {
      for (const site of new Set([...waiting.values()].map((each) => `${each.getFileName()}:${each.getLineNumber()}`)))
        note("waiting", site);
    }),
  );
}

/** Notes which test is running, and leaves out those that the grader has seen hang. */
function followTests() {
  const [rule, ...keys] = readFileSync(LAB_TESTS, "utf8").split("\n");
  const counts = new Map();
  let hasRunDry = false;
  // Any tests that these tests start are not the suite.
  delete process.env.LAB_TESTS;
  process.once("beforeExit", () => {
    hasRunDry = true;
  });
  process.on("exit", () => process.exitCode && note("failed"));
  require("node:test").beforeEach((test) => {
    const name = test.fullName ?? test.name;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const key = flat(`${basename(PROGRAM)} ${name} ${counts.get(name)}`);
    if (keys.includes(key) === (rule === "omit")) throw new Error("Left out by the grader.");
    note("begin", process.pid, key, test.name, Date.now() / 1000);
    // Node cancels a test that waits for what cannot come, and all the tests after it.
    test.after(() => (hasRunDry && test.signal.aborted) || note("end", process.pid, key));
  });
}

if (require("node:worker_threads").isMainThread) {
  process.on("exit", noteExit);
  if (LAB_TESTS && NODE_TEST_CONTEXT) followTests();
  else if (!LAB_TESTS && (IS_INLINE || PROGRAM.startsWith(CHECKS))) followPromises();
}
