import { exerciseJsonSchema } from "../../../grader/exercise/json-schema.js";
import { hostTerminal } from "../terminal.js";

export async function run(): Promise<void> {
  hostTerminal.out(exerciseJsonSchema());
}
