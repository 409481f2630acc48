import { createHash } from "node:crypto";
import { join } from "node:path";
import { readFolder } from "../../common/workspace/disk.js";
import { digestOf, overlay, type Workspace } from "../../common/workspace/workspace.js";
import { PACKAGE_ROOT } from "../installation.js";

export interface Recipe {
  /** A hash of the image's sources. */
  tag: string;
  context: Workspace;
  packages: string;
}

export function recipeFor(extraPackages: string[]): Recipe {
  const sources = [...readFolder(join(PACKAGE_ROOT, "images"), ["__pycache__", ".mypy_cache", ".ruff_cache"])];
  const context = overlay(
    new Map(sources.map(([path, entry]) => [path === "." ? "images" : `images/${path}`, { ...entry, mode: 0o755 }])),
  );
  const packages = extraPackages.toSorted().join(" ");
  return {
    tag: createHash("sha256")
      .update(`${digestOf(context)} ${packages}`)
      .digest("hex")
      .slice(0, 12),
    context,
    packages,
  };
}
