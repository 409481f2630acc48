import { join } from "node:path";
import { expect, test } from "vitest";
import { servedClass } from "#support/class.js";
import { TOOLS } from "../../scripts/tools.mjs";

test("a new OpenSSH gets a post-quantum key exchange, or else the server names the option that silences it", async () => {
  const room = await servedClass("id\nann\n");
  const logIn = (...flags) =>
    room.client(join(TOOLS, "openssh/bin/ssh"), ["-v", ...flags, "ann@127.0.0.1", "true"], {
      token: room.logins.ann.token,
    });
  const nodeHasOne = process.versions.node.localeCompare("24.7", "en", { numeric: true }) >= 0;
  const [, option] = /-o (\w+=\w+)/.exec(room.output) ?? [];
  expect(option === undefined).toBe(nodeHasOne);
  expect((await logIn()).stderr).toContain(nodeHasOne ? "algorithm: mlkem768x25519-sha256" : "post-quantum");
  expect(await logIn(...(option ? ["-o", option] : []))).toMatchObject({
    exitCode: 0,
    stderr: expect.not.stringContaining("post-quantum"),
  });
});
