import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { newBrowser } from "./support/browser.js";
import { freePort, newLab, ROOT, scratchFolder } from "./support/lab.js";
import { solveOverSsh } from "./support/solution.js";

const browser = await newBrowser();
const folder = scratchFolder();
const source = join(folder, "source");
const binIn = (prefix) => join(folder, prefix, "bin/lab");
const labs = { packed: newLab(binIn("packed")), git: newLab(binIn("git")) };
const install = (prefix, what) =>
  execa(
    "npm",
    ["install", "--global", "--loglevel=error", "--prefer-offline", "--prefix", join(folder, prefix), what],
    { cwd: folder },
  );

async function expectWorking(lab) {
  await lab.up();
  await solveOverSsh(lab, { steps: 1 });
  expect((await lab.json("grade")).passed).toBe(1);
  const web = lab.run(["web", "--port", String(await freePort())]);
  const [printed] = await once(web.stdout, "data");
  try {
    const page = await browser.open(/http\S+/.exec(printed)[0]);
    await page.getByText("1 of 8 steps passed").waitFor();
    await page.getByRole("region", { name: "Terminal" }).getByText("Next: step 2").waitFor();
  } finally {
    web.kill();
  }
  await lab.ok("down");
}

test("installed from a git URL, up, grade and the page work", async () => {
  // A copy, so that uncommitted work is tested and the checkout's own build is left alone.
  const { stdout } = await execa("git", ["ls-files", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
    lines: true,
  });
  for (const file of stdout.filter((each) => existsSync(join(ROOT, each))))
    cpSync(join(ROOT, file), join(source, file));
  await execa(
    "sh",
    ["-ec", "git init -q; git add -A; git -c user.name=test -c user.email=test@localhost commit -qm test"],
    { cwd: source },
  );
  await install("git", `git+file://${source}`);
  await expectWorking(labs.git);
});

test("installed from npm pack, up, grade and the page work", async () => {
  // The test above has shown that the package builds itself, so this one takes the build that is there.
  for (const built of ["dist", "node_modules/picocolors"])
    cpSync(join(ROOT, built), join(source, built), { recursive: true });
  await execa("npm", ["pkg", "delete", "scripts.prepare"], { cwd: source });
  const { stdout } = await execa("npm", ["pack", "--silent", "--pack-destination", folder], {
    cwd: source,
    lines: true,
  });
  await install("packed", join(folder, stdout.at(-1)));
  await expectWorking(labs.packed);
});

test("the installed package is a typed library, and the example in its docs works", async () => {
  const program = join(folder, "packed/lib/example.mjs");
  writeFileSync(program, /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/library.md"), "utf8"))[1]);
  const work = join(folder, "work.tar.gz");
  await labs.packed.ok("export", work);
  expect((await execa("node", [program, work])).stdout).toBe("1 0 0 0 0 0 0 0");
  const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types"), "--skipLibCheck"];
  const check = ["--noEmit", "--strict", "--checkJs", "--module", "nodenext", "--target", "es2023", ...types];
  await execa("node", [join(ROOT, "node_modules/typescript/bin/tsc"), ...check, program], { cwd: folder });
});
