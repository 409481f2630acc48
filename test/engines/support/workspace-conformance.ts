import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "#common/workspace/limits.js";
import { digestOf, fileEntry, overlay } from "#common/workspace/workspace.js";
import { Runner } from "#grader/sandbox/runner.js";
import { freeze, replaceWorkspace } from "#lab/engines/live-workspace.js";
import { startWatcher } from "#lab/engines/watcher.js";
import { eventually } from "#support/eventually.js";
import { listingOf, ODD_WORKSPACE, plainWorkspaces, workspaces } from "#support/workspaces.js";
import { runningPod, unmadePod } from "./engine-pod.js";

const filesOf = (...paths) => overlay(new Map(paths.map((path) => [path, fileEntry(path)])));

/** Its `sh` runs in the workspace, and gives only the output. */
async function podWith(choice, workspace) {
  const made = await runningPod(choice, workspace);
  const sh = async (script) => (await made.sh(`cd ${made.pod.root}; ${script}`)).stdout;
  return {
    ...made,
    sh,
    inBackground: (script) => sh(`setsid sh -c '${script}' </dev/null >/dev/null 2>&1 &`),
    stateOf: (command) => sh(`ps -o state= -p "$(pgrep -xf '${command}')"`),
  };
}

/** How every engine must lay, freeze and replace a workspace. */
export function workspaceConformanceOf(choice) {
  test.each([
    ["any", workspaces, [[ODD_WORKSPACE]]],
    ["a plain", plainWorkspaces, []],
  ])("renews a pod with %s workspace, byte for byte", async (_kind, generated, examples) => {
    const { engine, image, pod, read } = await unmadePod(choice);
    const property = fc.asyncProperty(generated, async (workspace) => {
      await engine.renew(pod, { image }, workspace);
      await engine.start(pod.id);
      expect(listingOf(await read())).toEqual(listingOf(workspace));
    });
    await fc.assert(property, { seed: 1, numRuns: 4, examples, endOnFailure: true });
  });

  test("replaces any workspace with any other, byte for byte", async () => {
    const { engine, pod, read } = await podWith(choice);
    const property = fc.asyncProperty(workspaces, async (workspace) => {
      const replaced = await replaceWorkspace(engine, pod, workspace);
      expect(listingOf(await read())).toEqual(listingOf(workspace));
      expect(replaced).toBe(true);
    });
    await fc.assert(property, { seed: 2, numRuns: 25, examples: [[ODD_WORKSPACE]], endOnFailure: true });
  });

  test("tells of a change in a workspace, until the watcher is disconnected", async () => {
    const { engine, pod, sh } = await podWith(choice);
    const watcher = await startWatcher(engine, pod, "all", []);
    let said = "";
    watcher.stdout.on("data", (chunk) => (said += chunk));
    await eventually(() => said).toContain("Watches established");
    await sh("touch new");
    await eventually(() => said).toMatch(/^\.$/m);
    watcher.disconnect();
    await eventually(() => sh("pgrep -f 'inotifywai[t]'")).toBe("");
  });

  test("reads an odd workspace from a stopped pod, and loads it in a sandbox", async () => {
    const { engine, image, pod, read } = await podWith(choice);
    expect(await replaceWorkspace(engine, pod, ODD_WORKSPACE)).toBe(true);
    await engine.stop(pod.id);
    const workspace = await read();
    await engine.start(pod.id);
    const sandbox = await engine.openSandbox(image);
    try {
      const runner = new Runner(sandbox, pod.root);
      await runner.load(workspace);
      expect(listingOf(await runner.collect())).toEqual(listingOf(ODD_WORKSPACE));
    } finally {
      await sandbox.dispose();
    }
  });

  test("replaces what no snapshot holds with the largest workspace", async () => {
    const { engine, pod, sh } = await podWith(choice);
    await sh(`mkfifo pipe; mkdir big; chown 7:7 . big; chmod 2755 . big; mkdir -p ${`${"d".repeat(200)}/`.repeat(30)}`);
    const largest = overlay(new Map([["big/file", fileEntry(randomBytes(LIMITS.bytes), 0o6755)]]));
    expect(await replaceWorkspace(engine, pod, largest)).toBe(true);
    expect(await sh("find . -printf '%p %U:%G %m\\n'")).toBe(". 0:0 755\n./big 0:0 755\n./big/file 0:0 6755\n");
  });

  test("takes no further step of a renewal once it is told to stop", async () => {
    const { engine, image, pod, read } = await podWith(choice, filesOf("old"));
    const stopAt = (step) => {
      let asked = 0;
      return { throwIfAborted: () => expect(++asked, "the lock is lost").toBeLessThan(step) };
    };
    await expect(engine.renew(pod, { image }, ODD_WORKSPACE, stopAt(1))).rejects.toThrow("the lock is lost");
    expect((await engine.find(pod.id)).running).toBe(true);
    await expect(engine.renew(pod, { image }, ODD_WORKSPACE, stopAt(2))).rejects.toThrow("the lock is lost");
    await engine.create(pod, { image });
    expect(digestOf(await read())).toBe(digestOf(filesOf("old")));
  });

  test("loses no acknowledged write while a workspace is frozen, read and replaced", async () => {
    const { engine, pod, sh, read, inBackground } = await podWith(choice);
    const count = "i=0; while i=$((i+1)); do";
    // The file is made by a child, since a writer that is caught with its file open is killed.
    await inBackground(`${count} (echo $i > file-$i) && echo file-$i >> /tmp/acknowledged; sleep 0.002; done`);
    await inBackground(
      `exec 3>>log; ${count} echo line-$i >&3 && echo line-$i >> /tmp/acknowledged; sleep 0.002; done`,
    );
    const acknowledged = async () => (await sh("cat /tmp/acknowledged")).split("\n").slice(0, -1);
    await eventually(acknowledged).toEqual(expect.arrayContaining(["file-20", "line-20"]));
    const frozen = await freeze(engine, pod);
    const saved = await read();
    expect(await replaceWorkspace(engine, pod, filesOf("restored"))).toBe(true);
    const untilThaw = (await acknowledged()).length;
    await frozen.thaw();
    await eventually(async () => (await acknowledged()).length).toBeGreaterThan(untilThaw + 20);
    const frozenAgain = await freeze(engine, pod);
    const kept = [...saved, ...(await read())].flatMap(([path, { data }]) =>
      path === "log" ? data.toString().split("\n") : data.length > 0 ? [path] : [],
    );
    expect((await acknowledged()).filter((write) => !kept.includes(write))).toEqual([]);
    await frozenAgain.thaw();
  });

  test("keeps a shell in its folder, with its editor in the foreground and its stopped job stopped", async () => {
    const { engine, pod, sh, stateOf } = await podWith(choice, filesOf("kept/old", "dropped/old"));
    const shell = await engine.exec(pod.id, ["bash", "--norc"], { columns: 80, rows: 24 });
    let screen = "";
    shell.stdout.on("data", (chunk) => {
      screen += chunk;
    });
    shell.stdin.write(`cd ${pod.root}/kept; sleep 999\r`);
    await eventually(() => stateOf("sleep 999")).toBe("S\n");
    shell.stdin.write("\x1a");
    await eventually(() => screen).toContain("Stopped");
    shell.stdin.write('vim -u NONE -N old; echo "vim gave $? beside $(ls)"\r');
    await eventually(() => sh("ls -A kept")).toContain(".old.swp");
    const frozen = await freeze(engine, pod);
    expect(await stateOf("vim -u NONE -N old")).toBe("T\n");
    expect(await replaceWorkspace(engine, pod, filesOf("kept/new"))).toBe(true);
    await frozen.thaw();
    expect(await stateOf("sleep 999")).toBe("T\n");
    shell.stdin.write(":q!\r");
    await eventually(() => screen).toContain("vim gave 0 beside new");
    shell.disconnect();
  });

  test("thaws a pod by itself when the connection that froze it is lost", async () => {
    const { engine, pod, inBackground, stateOf } = await podWith(choice);
    await inBackground("exec sleep 998");
    await eventually(() => stateOf("sleep 998")).toBe("S\n");
    const freezer = await engine.exec(pod.id, ["lab-pod", "freeze", pod.root]);
    await once(freezer.stdout, "data");
    expect(await stateOf("sleep 998")).toBe("T\n");
    freezer.disconnect();
    await eventually(() => stateOf("sleep 998")).toBe("S\n");
  });

  test("refuses to freeze a pod with a writer that it cannot see", async () => {
    const { engine, pod, inBackground, stateOf } = await podWith(choice);
    await inBackground("exec setpriv --reuid 7 sleep 997 > hidden");
    await eventually(() => stateOf("sleep 997")).toBe("S\n");
    expect(await freeze(engine, pod)).toBeUndefined();
    await eventually(() => stateOf("sleep 997")).toBe("S\n");
  });

  test("says when a pod is too broken to be frozen or to have its workspace replaced", async () => {
    const { engine, pod, sh } = await podWith(choice);
    const large = overlay(new Map([["file", fileEntry(randomBytes(4 << 20))]]));
    for (const tar of ["exit 2", "exit 0", "exec yes"]) {
      await sh(`printf '#!/bin/sh\\n${tar}\\n' > /usr/local/bin/tar; chmod +x /usr/local/bin/tar`);
      expect(await replaceWorkspace(engine, pod, large), tar).toBe(false);
    }
    await sh("sed -i 's/ | freeze)/)/' /usr/local/bin/lab-pod");
    expect(await freeze(engine, pod)).toBeUndefined();
    await sh("rm /usr/local/bin/lab-pod /bin/sh");
    expect([await freeze(engine, pod), await replaceWorkspace(engine, pod, large)]).toEqual([undefined, false]);
    await engine.stop(pod.id);
    expect([await freeze(engine, pod), await replaceWorkspace(engine, pod, large)]).toEqual([undefined, false]);
  });
}
