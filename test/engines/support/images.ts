import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { SILENT } from "#common/progress.js";
import { DockerEngine } from "#lab/engines/docker/engine.js";
import { plainTags } from "#lab/engines/recipe.js";
import { DOCKER_HOST, docker } from "#support/lab.js";

export const POD_IMAGE = `lab-pod:${plainTags().pod}`;

/** Writes an image as `docker save` does, for another engine to load. */
export async function saveImage(name, folder) {
  const file = join(folder, `${name.replace(":", "-")}.tar`);
  await pipeline(await docker.getImage(name).get(), createWriteStream(file));
  return file;
}

/** Builds the images of an exercise's machines, and saves each once. */
export async function saveMachineImages(exercise, folder) {
  const { machines } = await new DockerEngine({ docker, host: DOCKER_HOST, podman: false }).provideImage(
    exercise,
    SILENT,
  );
  return Promise.all([...new Set(machines.map(({ reference }) => reference))].map((name) => saveImage(name, folder)));
}
