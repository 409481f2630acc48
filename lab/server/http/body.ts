import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { z } from "zod";
import { InputError } from "../../../common/errors.js";
import { oneLine } from "../../../common/text.js";

export type WebEnv = { Bindings: HttpBindings };

export async function bodyOf<Shape extends z.ZodRawShape>(
  context: Context,
  shape: Shape,
): Promise<z.infer<z.ZodObject<Shape>>> {
  const result = z.object(shape).safeParse(await context.req.json().catch(() => undefined));
  if (result.success) return result.data;
  throw new InputError(`The request is not valid: ${oneLine(z.prettifyError(result.error))}.`, "Reload the page.");
}
