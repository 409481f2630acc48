import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shellWord } from "#common/shell-word.js";
import { apiVersionFor, isRemote } from "#lab/engines/docker/client.js";
import { proxyArguments } from "#lab/engines/docker/proxies.js";
import { sshLine } from "#lab/pods/login.js";
import { ROOT, scratchFolder } from "#support/folders.js";

const folder = scratchFolder();

test.each([
  ["1.41", undefined, "1.41"],
  ["1.45", undefined, "1.45"],
  ["1.52", "1.44", "1.51"],
  ["1.100", "1.53", "1.53"],
])("an engine with the API %s, and none before %s, is spoken to in %s", (newest, oldest, chosen) => {
  expect(apiVersionFor("unix:///x", newest, oldest)).toBe(chosen);
});

test.each(["1.40", "1.9", "undefined"])("the API %s is refused", (version) => {
  expect(() => apiVersionFor("unix:///x", version)).toThrow("1.41 or later");
});

test("an engine is remote unless it is on a socket, a pipe or the loopback", () => {
  const local = ["unix:///run/docker.sock", "npipe:////./pipe/docker_engine", "tcp://127.0.0.1:2375", "localhost:2375"];
  const remote = ["ssh://localhost", "tcp://engine.test:2376", "tcp://localhost.test:2375"];
  expect([...local, ...remote].filter(isRemote)).toEqual(remote);
});

test("a build takes Docker's proxy settings, or else those of the environment that it can reach", () => {
  const environment = { HTTP_PROXY: "http://127.0.0.1:3128", no_proxy: "localhost" };
  const config = { proxies: { default: { httpProxy: "http://a.test" }, "ssh://far": { httpProxy: "http://b.test" } } };
  expect(proxyArguments(config, "unix:///x", true, environment)).toEqual({
    http_proxy: "http://a.test",
    HTTP_PROXY: "http://a.test",
  });
  expect(proxyArguments(config, "ssh://far", false, environment).http_proxy).toBe("http://b.test");
  expect(proxyArguments({}, "unix:///x", true, environment).http_proxy).toBe("http://127.0.0.1:3128");
  expect(proxyArguments({}, "ssh://far", false, environment)).toEqual({ no_proxy: "localhost", NO_PROXY: "localhost" });
});

test("a shell reads a quoted word back", async () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(..."a '\"\\$`!%*~,;é") }), { numRuns: 300, seed: 14 });
  const { stdout } = await execa("bash", [
    "-c",
    `printf '%s/' ${words.map((word) => shellWord(word, "linux")).join(" ")}`,
  ]);
  expect(stdout.split("/").slice(0, -1)).toEqual(words);
});

test("the ssh line for Windows has only the quotes that cmd.exe and PowerShell know", () => {
  expect(sshLine(2222, "C:\\Users\\A B\\key", "C:\\Users\\A B\\hosts", "win32")).toBe(
    'ssh -p 2222 -i "C:/Users/A B/key" -o IdentitiesOnly=yes -o "UserKnownHostsFile=C:/Users/A\\ B/hosts" root@127.0.0.1',
  );
});

test.each(["linux", "win32"])(
  "ssh finds its files under a name with a space and an apostrophe (%s)",
  async (platform) => {
    const [key, hosts] = ["key", "hosts"].map((name) => join(folder, `O'a b ${name}`));
    writeFileSync(key, "");
    const { stdout } = await execa("bash", ["-c", `${sshLine(2222, key, hosts, platform)} -G -F /dev/null`]);
    expect(stdout.split("\n")).toEqual(expect.arrayContaining([`identityfile ${key}`, `userknownhostsfile ${hosts}`]));
  },
);

test("a clone with core.autocrlf has the same files", async () => {
  const [source, clone] = ["source", "clone"].map((name) => join(folder, name));
  const files = [".gitattributes", "images/pod/lab-pod", "images/Dockerfile", "exercises/ansrun/solution/2/payload.sh"];
  mkdirSync(source);
  for (const file of files) cpSync(join(ROOT, file), join(source, file));
  const commit = "git init -q; git add -A; git -c user.name=test -c user.email=test@localhost commit -qm test";
  await execa("sh", ["-ec", `${commit}; git clone -q -c core.autocrlf=true . ../clone`], { cwd: source });
  for (const file of files)
    expect(readFileSync(join(clone, file), "utf8")).toBe(readFileSync(join(ROOT, file), "utf8"));
});

test("npm start on an old Node says which one it needs", async () => {
  const pretend = join(folder, "old-node.cjs");
  const version = 'Object.defineProperty(process.versions, "node", { value: "20.9.0" })';
  writeFileSync(pretend, `if (process.env.npm_lifecycle_event === "start") ${version};`);
  const started = await execa("npm", ["start"], {
    cwd: ROOT,
    env: { NODE_OPTIONS: `--require=${pretend}` },
    reject: false,
  });
  expect(started).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("20.17 or later, and this is Node 20.9.0"),
  });
});
