import { exerciseJsonSchema } from "../../../grader/exercise/json-schema.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli): Promise<void> {
  cli.terminal.out(exerciseJsonSchema());
}
