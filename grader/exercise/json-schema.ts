import { z } from "zod";
import { exerciseSchema } from "./schema.js";

/** For editors, from the very definition that validates exercise.yaml. */
export function exerciseJsonSchema(): string {
  return `${JSON.stringify(z.toJSONSchema(exerciseSchema, { io: "input", target: "draft-7", reused: "ref" }), null, 2)}\n`;
}
