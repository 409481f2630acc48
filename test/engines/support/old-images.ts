// Only for an engine of the test file's own: with the clock set forward, a sweep would take other tests' images.
import { createHash, randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { afterEach, describe, expect, test, vi } from "vitest";
import { SILENT } from "#common/progress.js";
import { writeTar } from "#common/workspace/archive.js";
import { fileEntry, overlay } from "#common/workspace/workspace.js";
import { hasImage } from "#lab/engines/docker/base-image.js";
import { findDocker, findPodman } from "#lab/engines/docker/discovery.js";
import { DockerEngine } from "#lab/engines/docker/engine.js";
import { followJob } from "#lab/engines/docker/job.js";
import { sweepImages } from "#lab/engines/docker/old-images.js";
import { imagesFor } from "#lab/engines/recipe.js";
import { atEnd } from "#support/at-end.js";
import { eventually } from "#support/eventually.js";
import { newPrefix } from "./engine-pod.js";

const newHash = () => randomBytes(6).toString("hex");
const tarOf = (files) =>
  writeTar(overlay(new Map(Object.entries<string | Buffer>(files).map(([path, data]) => [path, fileEntry(data)]))));
const newMachine = () => ({ name: `m${newHash()}`, packages: [newHash()], offers: [] });
const newExercise = () => ({ name: `e${newHash()}`, packages: [newHash()], machines: [] });

function twoDaysPass() {
  const now = Date.now;
  vi.spyOn(Date, "now").mockImplementation(() => now() + 48 * 60 * 60 * 1000);
}

async function engineFor({ name }) {
  const endpoint = await (name === "podman" ? findPodman() : findDocker());
  const [{ docker }, engine] = [endpoint, new DockerEngine(endpoint)];
  /** Loads an image of one small file, so that nothing has to be built. */
  const load = async (...RepoTags) => {
    const layer = await buffer(tarOf({ file: newHash() }));
    const config = JSON.stringify({
      architecture: (await docker.version()).Arch,
      os: "linux",
      created: new Date().toISOString(),
      config: { Cmd: ["/file"] },
      rootfs: { type: "layers", diff_ids: [`sha256:${createHash("sha256").update(layer).digest("hex")}`] },
    });
    const manifest = JSON.stringify([{ Config: "config.json", RepoTags, Layers: ["layer.tar"] }]);
    const archive = tarOf({ "layer.tar": layer, "config.json": config, "manifest.json": manifest });
    await followJob(docker, await docker.loadImage(archive), SILENT, "load the image");
    return { reference: RepoTags[0], identity: (await docker.getImage(RepoTags[0]).inspect()).Id };
  };
  const provide = async (needs) => {
    await imagesFor(needs, async ({ tag }) =>
      (await hasImage(docker, `lab-pod:${tag}`)) ? { reference: tag, identity: tag } : load(`lab-pod:${tag}`),
    );
    return engine.provideImage(needs, SILENT);
  };
  const makePod = async (image) => {
    const id = `${newPrefix()}one`;
    const remove = () => engine.remove(id, { workspace: true });
    atEnd(remove);
    await engine.create({ id, root: "/root/work" }, { image });
    return remove;
  };
  const expectGone = ({ identity }) => eventually(() => hasImage(docker, identity)).toBe(false);
  const expectKept = async (...images) => {
    await sweepImages(docker);
    for (const { reference } of images) expect(await hasImage(docker, reference), reference).toBe(true);
  };
  return { docker, load, provide, makePod, expectGone, expectKept };
}

export function describeOldImages(choice) {
  describe(`old images on ${choice.name}`, () => {
    afterEach(() => {
      vi.restoreAllMocks();
      vi.unstubAllEnvs();
    });

    test("the image from before an edit goes with its last pod, even a stopped one", async () => {
      const { provide, makePod, expectGone, expectKept } = await engineFor(choice);
      const exercise = newExercise();
      const before = await provide(exercise);
      const [removeFirst, removeLast] = [await makePod(before), await makePod(before)];
      const after = await provide({ ...exercise, packages: [newHash()] });
      twoDaysPass();
      await removeFirst();
      await expectKept(before, after);
      await removeLast();
      await expectGone(before);
      await expectKept(after);
    });

    test("it stays for a day, and for as long as another exercise needs it", async () => {
      const { provide, expectGone, expectKept } = await engineFor(choice);
      const [exercise, other] = [newExercise(), newExercise()];
      const shared = await provide(exercise);
      await provide({ ...other, packages: exercise.packages });
      const draft = await provide({ ...exercise, packages: [newHash()] });
      await provide({ ...exercise, packages: [newHash()] });
      await expectKept(shared, draft);
      twoDaysPass();
      await expectKept(shared);
      await expectGone(draft);
    });

    test("the image of a machine that the exercise no longer has goes", async () => {
      const { provide, expectGone, expectKept } = await engineFor(choice);
      const exercise = { ...newExercise(), machines: [newMachine(), newMachine()] };
      const { machines } = await provide(exercise);
      await provide({ ...exercise, machines: exercise.machines.slice(0, 1) });
      twoDaysPass();
      await expectKept(machines[0]);
      await expectGone(machines[1]);
    });

    test("a new pod sweeps the images of other versions, but none that the user has named or uses", async () => {
      const { docker, load, provide, makePod, expectGone, expectKept } = await engineFor(choice);
      const oldName = () => `lab-pod:${newHash()}`;
      const old = [await load(oldName()), await load(oldName(), `${oldName()}-for-logs.0`)];
      const [base, used] = [await load(oldName()), await load(oldName(), `${oldName()}-for-logs.0`)];
      const named = [await load("lab-pod:mine"), await load(oldName(), `registry.test/${oldName()}`)];
      const container = await docker.createContainer({ Image: used.reference });
      atEnd(() => container.remove());
      vi.stubEnv("LAB_BASE_IMAGE", base.reference);
      const image = await provide(newExercise());
      twoDaysPass();
      await makePod(image);
      for (const each of old) await expectGone(each);
      await expectKept(base, used, ...named);
      expect((await docker.getImage(used.identity).inspect()).RepoTags).toHaveLength(2);
    });
  });
}
