import { connect } from "../../engines/connect.js";
import { findExercise } from "../../pods/exercises.js";
import { chooseEngine, type EngineOptions } from "../options.js";
import { hostTerminal } from "../terminal.js";

export async function run(reference: string | undefined, options: EngineOptions): Promise<void> {
  const packages = reference === undefined ? [] : findExercise(reference).packages;
  const image = await (await connect(chooseEngine(options))).provideImage(packages, hostTerminal.progress);
  hostTerminal.out(`${image.reference}\n`);
}
