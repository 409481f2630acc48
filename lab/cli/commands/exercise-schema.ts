import { exerciseJsonSchema } from "../../../grader/exercise/json-schema.js";
import type { Host } from "../host.js";

export async function run(host: Host): Promise<void> {
  host.terminal.out(exerciseJsonSchema());
}
