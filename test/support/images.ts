import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { recipeFor } from "../../dist/lab/engines/recipe.js";
import { docker } from "./lab.js";

export const POD_IMAGE = `lab-pod:${recipeFor([]).tag}`;

/** Writes an image as `docker save` does, for another engine to load. */
export async function saveImage(name, folder) {
  const file = join(folder, `${name.split(":")[0]}.tar`);
  await pipeline(await docker.getImage(name).get(), createWriteStream(file));
  return file;
}
