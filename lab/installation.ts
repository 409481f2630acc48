import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The package's own folder, seen from dist/lab/. */
export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));

const manifest = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));

export const VERSION: string = manifest.version;
export const DEFAULT_EXERCISE: string = manifest.config.defaultExercise;
