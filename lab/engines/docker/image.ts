import type Docker from "dockerode";
import type { Progress } from "../../../common/progress.js";
import { writeTar } from "../../../common/workspace/archive.js";
import type { Image } from "../engine.js";
import { recipeFor } from "../recipe.js";
import { BOOTSTRAPPED_BASE, bootstrapBase, hasBootstrappedBase, PULLED_BASE } from "./base-image.js";
import type { Endpoint } from "./discovery.js";
import { EMBEDDED_HOST } from "./embedded.js";
import { ignoring } from "./errors.js";
import { followJob } from "./job.js";

export async function findImage(docker: Docker, packages: string[]): Promise<Image | undefined> {
  const reference = `lab-pod:${recipeFor(packages).tag}`;
  const found = await docker.getImage(reference).inspect().catch(ignoring(404));
  return found && { reference, identity: found.Id };
}

export async function baseFor({ docker, host }: Endpoint, progress: Progress): Promise<string> {
  if (await hasBootstrappedBase(docker)) return BOOTSTRAPPED_BASE;
  if (host !== EMBEDDED_HOST) return PULLED_BASE;
  await bootstrapBase(docker, progress);
  return BOOTSTRAPPED_BASE;
}

export async function buildImage(endpoint: Endpoint, packages: string[], progress: Progress): Promise<Image> {
  const { docker } = endpoint;
  const recipe = recipeFor(packages);
  const reference = `lab-pod:${recipe.tag}`;
  const buildargs = { BASE_IMAGE: await baseFor(endpoint, progress), EXTRA_PACKAGES: recipe.packages };
  progress.step(`Building the image ${reference}`);
  // The host's network, because the embedded engine routes no other.
  const options = {
    t: reference,
    dockerfile: "images/Dockerfile",
    target: "pod",
    networkmode: "host",
    forcerm: true,
    buildargs,
  };
  await followJob(docker, await docker.buildImage(writeTar(recipe.context), options), progress, "build the image");
  return { reference, identity: (await docker.getImage(reference).inspect()).Id };
}
