// The host's whole verdict logic, on what real sandboxes once answered. `npm run record` renews the recordings.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { casesOf, departures } from "../../grader/exercise/cases.js";
import { grade, loadExercise } from "../../grader/index.js";
import { ROOT } from "../support/folders.js";

const HOUSEKEEPING = { write: null, remove: null, begin: null, restore: { clean: true, reads: [] } };

function playingBack(exchanges) {
  const stdout = new PassThrough();
  const replyTo = (request) => {
    if (request.op in HOUSEKEEPING) return { value: HOUSEKEEPING[request.op] };
    const next = exchanges.shift();
    if (JSON.stringify(next?.request) === JSON.stringify(request)) return next.reply;
    return { error: `not as recorded, so run \`npm run record\`: ${JSON.stringify(request)}` };
  };
  const write = (chunk, _encoding, done) => {
    const request = String(chunk).trim() && JSON.parse(chunk);
    if (request && request.op !== "set_up") stdout.write(`${JSON.stringify(replyTo(request))}\n`);
    done();
  };
  return { stdin: new Writable({ write }), stdout, stderr: new PassThrough(), dispose: async () => stdout.destroy() };
}

describe.for(["ansplug", "ansmod", "ansrun"])("%s", (name) => {
  const exercise = loadExercise(join(ROOT, "exercises", name));
  const variations = casesOf(exercise);
  const file = join(ROOT, "test/fixtures/observations", `${name}.json.gz`);
  const { contents, cases } = JSON.parse(gunzipSync(readFileSync(file)).toString());

  test.for(cases)("$name gets its verdict and its message", async ({ name, files, exchanges }) => {
    const variation = variations.find((each) => each.name === name);
    const workspace = new Map(
      files.map(([path, type, mode, at]) => [path, { type, mode, data: Buffer.from(contents[at], "base64") }]),
    );
    const steps = exercise.steps.filter(({ number }) => variation.fails.includes(number));
    const openSandbox = async () => playingBack(exchanges);
    const report = await grade({ exercise, workspace, steps, sandboxes: 1, openSandbox });
    expect(departures(variation, report)).toEqual([]);
    expect({ passed: report.passed, unasked: exchanges }).toEqual({ passed: 0, unasked: [] });
  });
});
