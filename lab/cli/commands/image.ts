import { connect } from "../../engines/connect.js";
import { NO_NEEDS } from "../../engines/engine.js";
import { findExercise } from "../../exercises/find.js";
import type { Host } from "../host.js";
import { chooseEngine, type EngineOptions } from "../options.js";

export async function run(host: Host, reference: string | undefined, options: EngineOptions): Promise<void> {
  const needs = reference === undefined ? NO_NEEDS : findExercise(reference);
  const image = await (await connect(chooseEngine(options))).provideImage(needs, host.terminal.progress);
  for (const name of new Set([image, ...image.machines].map((each) => each.reference))) host.terminal.out(`${name}\n`);
}
