import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ROOT } from "#support/folders.js";

const SAMPLES = { seed: 1, numRuns: 200 };

/** The value of a Python expression of `each`, for each input, in one process. */
async function evaluate(expression, inputs) {
  const program = `import json, sys
from lab_services.execution import arguments_of
from lab_services.units import Unit
print(json.dumps([${expression} for each in json.load(sys.stdin.buffer)]))`;
  const options = { cwd: join(ROOT, "images/machine"), input: JSON.stringify(inputs) };
  return JSON.parse((await execa("python3", ["-B", "-c", program], options)).stdout);
}

describe.runIf(process.platform === "linux")("a machine's reading of unit files", () => {
  test("keeps a setting's values since its last reset, through comments, continued lines and other sections", async () => {
    const words = fc.array(fc.stringMatching(/^[a-z=/$]{1,6}$/), { maxLength: 3 });
    const noise = fc.constantFrom("", "# Key=no", "; Key=no \\", "Other=1", "[Unit]\nKey=no\n[Service]");
    const files = fc.sample(fc.array(fc.tuple(words, noise)), SAMPLES);
    const texts = files.map((lines) =>
      ["[Service]", ...lines.map(([value, after]) => ` Key = ${value.join("\\\n")}\n${after}`)].join("\n"),
    );
    const values = files.map((lines) => lines.map(([value]) => value.join(" ")));
    expect(await evaluate('Unit("a.service", each).all("Key")', texts)).toEqual(
      values.map((all) => all.slice(all.lastIndexOf("") + 1)),
    );
  });

  test("gives back the arguments that were quoted into an Exec line", async () => {
    const commands = fc.sample(fc.array(fc.string()), SAMPLES);
    const quoted = (word) => JSON.stringify(word).replace(/[$%]/g, "$&$&");
    const texts = commands.map((words) => `[Service]\nExecStart=-/bin/x ${words.map(quoted).join(" ")}`);
    expect(await evaluate('arguments_of(Unit("a.service", each).get("ExecStart"), {})', texts)).toEqual(
      commands.map((words) => ["/bin/x", ...words]),
    );
  });

  test("splits a bare variable into words, and keeps one in braces whole", async () => {
    const lines = ["x $A $NONE", `x -\${A}`, "x 'echo $A'"];
    expect(await evaluate('arguments_of(each, {"A": "1 2"})', lines)).toEqual([
      ["x", "1", "2"],
      ["x", "-1 2"],
      ["x", "echo $A"],
    ]);
  });
});
