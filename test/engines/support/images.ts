import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { SILENT } from "#common/progress.js";
import { dial } from "#lab/engines/docker/client.js";
import { DockerEngine } from "#lab/engines/docker/engine.js";
import { plainTags } from "#lab/engines/recipe.js";
import { DOCKER_HOST, docker } from "#support/lab.js";

export const POD_IMAGE = `lab-pod:${plainTags().pod}`;

/** Writes them as `docker save` does, for another engine to load. */
export async function saveImages(names, file) {
  // docker-modem drops the last character of a path with a query.
  const path = `/images/get?${new URLSearchParams(names.map((name) => ["names", name]))}&`;
  await pipeline(await dial(docker.modem, { path, method: "GET", isStream: true }), createWriteStream(file));
  return file;
}

/** Builds the images of an exercise's machines. Resolves to their names. */
export async function machineImagesOf(exercise) {
  const engine = new DockerEngine({ docker, host: DOCKER_HOST, podman: false });
  return [...new Set((await engine.provideImage(exercise, SILENT)).machines.map(({ reference }) => reference))];
}
