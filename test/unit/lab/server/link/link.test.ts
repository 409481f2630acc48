import { once } from "node:events";
import { PassThrough } from "node:stream";
import { test } from "vitest";
import { InputError } from "#common/errors.js";
import { Link } from "#lab/server/link/link.js";
import { eventually } from "#support/eventually.js";

test("a pod's lab hears why its records cannot be opened, and is not left waiting", async () => {
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  new Link({ stdin, stdout, stderr, exitCode: once(stdout, "end") }, "ann+logs", () => {
    throw new InputError("The class has no exercise logs.", "Choose another.");
  });
  let answers = "";
  stdin.on("data", (chunk) => {
    answers += chunk;
  });
  stdout.write("1 {}\n");
  await eventually(() => answers).toMatch(/^1 \{"err":"lab: The class has no exercise logs.*\n1 \{"exit":2\}\n$/);
});
