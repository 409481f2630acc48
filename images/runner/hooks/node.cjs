// Each Node under an author's program loads this first. grader/kinds/program/notes.ts has the format of the notes.
const { appendFileSync, readFileSync } = require("node:fs");
const { basename } = require("node:path");
const { fileURLToPath } = require("node:url");

const { LAB_NOTES, LAB_TESTS, NODE_TEST_CONTEXT } = process.env;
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

/** This is called from within `process.exit`, so the stack says who called that. */
function noteExit(code) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, sites) => sites, stackTraceLimit: 100 });
  const sites = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const frames = sites.map((site, at) => describe(site, sites[at + 1])).filter((frame) => !frame.includes(":<"));
  note("exit", code, process.mainModule?.filename ?? PROGRAM, ...frames.reverse());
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
}
