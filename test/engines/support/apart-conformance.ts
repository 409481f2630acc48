import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { lastChangeMs } from "#lab/pods/listing.js";
import { readWhatFits, readWorkspace } from "#lab/pods/read.js";
import { listingOf, ODD_WORKSPACE, workspaceOf } from "#support/workspaces.js";
import { runningPod } from "./engine-pod.js";

/** The kernel dates a change by a clock that ticks coarsely. */
const TICK_MS = 20;
const LYING_TOOLS = `for tool in find date tar; do
  printf '#!/bin/sh\\necho 1\\n' > /usr/bin/$tool
done`;

/** Its `sh` runs in the workspace, and must succeed. */
async function podWith(choice, workspace) {
  const made = await runningPod(choice, workspace);
  const { engine, pod } = made;
  const asPod = {
    address: () => pod,
    engine: async () => engine,
    exercise: () => ({ skipRules: { ignore: [], own: new Set() } }),
    command: String,
  };
  const sh = async (script) =>
    expect(await made.sh(`set -e; cd ${pod.root}; ${script}`)).toMatchObject({ exitCode: 0 });
  return { ...made, asPod, sh };
}

/** How every engine must look at a workspace from outside its pod. */
export function apartConformanceOf(choice) {
  test("runs a command apart, with the workspace and nothing else of the pod's, also when that is stopped", async () => {
    const { engine, prefix, pod, sh } = await podWith(choice, workspaceOf({ note: "kept\n" }));
    await sh("touch /tmp/mark; rm /usr/bin/cat");
    const script = `read -r word; echo $word; cat ${pod.root}/note; [ -e /tmp/mark ] || exit 7`;
    const run = () =>
      engine.runApart(pod, ["sh", "-c", script], ({ stdin, stdout, exitCode }) => {
        stdin.write("heard\n");
        return Promise.all([text(stdout), exitCode]);
      });
    expect(await run()).toEqual(["heard\nkept\n", 7]);
    await engine.stop(pod.id);
    expect(await run()).toEqual(["heard\nkept\n", 7]);
    await expect(engine.runApart(pod, ["cat"], () => Promise.reject(new Error("enough")))).rejects.toThrow("enough");
    expect(await engine.list(prefix)).toEqual(new Map([[pod.id, false]]));
    await engine.remove(pod.id, { workspace: true });
    expect(await engine.hasWorkspace(pod.id)).toBe(false);
  });

  test("dates the last change, which only a change moves, and never back", async () => {
    const { engine, image, pod, asPod, sh } = await podWith(choice, ODD_WORKSPACE);
    const lastChange = async (found) => lastChangeMs(asPod, found ?? (await readWorkspace(asPod)));
    async function expectDated(script, found) {
      const began = Date.now();
      await sh(script);
      const [ended, changed] = [Date.now(), await lastChange(found)];
      expect(changed, script).toBeGreaterThanOrEqual(began - TICK_MS);
      expect(changed, script).toBeLessThanOrEqual(ended + 1);
      return changed;
    }
    await expectDated("mkdir -p folder node_modules; echo one > folder/note");
    const found = await readWorkspace(asPod);
    await expectDated("echo two >> folder/note", found);
    const changed = await expectDated("touch -d 2001-01-01 folder/note folder .", found);

    await sh(`cat folder/note; touch node_modules/new; ${LYING_TOOLS}`);
    expect(await lastChange(found), "with the pod's tools replaced").toBe(changed);
    await engine.stop(pod.id);
    expect(await lastChange(), "stopped").toBe(changed);
    await engine.start(pod.id);
    expect(await lastChange(found), "started again").toBe(changed);
    await engine.remove(pod.id, { workspace: false });
    await engine.create(pod, { image });
    await engine.start(pod.id);
    expect(await lastChange(), "in a new container").toBe(changed);
  });

  test("reads what fits beside sparse files of many gigabytes, byte for byte and without reading those", async () => {
    const { asPod, sh } = await podWith(choice, ODD_WORKSPACE);
    await sh("truncate -s 5G output; truncate -s 1T endless");
    const began = Date.now();
    await expect(readWorkspace(asPod)).rejects.toThrow(/output|endless/);
    const { workspace, leftOut, isCrowded } = await readWhatFits(asPod);
    expect(Date.now() - began).toBeLessThan(choice.name === "kubernetes" ? 60_000 : 20_000);
    expect({ leftOut, isCrowded }).toEqual({ leftOut: ["endless", "output"], isCrowded: false });
    expect(listingOf(workspace)).toEqual(listingOf(ODD_WORKSPACE));
  });
}
