import { connect } from "../../engines/connect.js";
import { NO_NEEDS } from "../../engines/engine.js";
import { findExercise } from "../../exercises/find.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, reference: string | undefined): Promise<void> {
  const needs = reference === undefined ? NO_NEEDS : findExercise(reference);
  const image = await (await connect(cli.chooseEngine())).provideImage(needs, cli.progress);
  for (const name of new Set([image, ...image.machines].map((each) => each.reference))) cli.print(name);
}
