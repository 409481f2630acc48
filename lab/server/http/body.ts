import { Readable } from "node:stream";
import type { HttpBindings } from "@hono/node-server";
import type { Context, Hono } from "hono";
import { z } from "zod";
import { InputError } from "../../../common/errors.js";
import { oneLine } from "../../../common/text.js";
import type { Staff } from "../../people/access.js";

/** `holder` is set under /api/pods, and `staff` under /api/class. */
export type WebEnv = { Bindings: HttpBindings; Variables: { holder: string; staff: Staff } };

export type Routes = Hono<WebEnv>;

export const addressOf = (context: Context<WebEnv>): string => context.env.incoming.socket.remoteAddress ?? "";

export type Body<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;

export async function bodyOf<Shape extends z.ZodRawShape>(context: Context, shape: Shape): Promise<Body<Shape>> {
  const result = z.object(shape).safeParse(await context.req.json().catch(() => undefined));
  if (result.success) return result.data;
  throw new InputError(`The request is not valid: ${oneLine(z.prettifyError(result.error))}.`, "Reload the page.");
}

/** An answer that the browser saves. `naming` is the header's `filename` parameter. */
export function fileToSave(context: Context, content: Readable, naming: string): Response {
  const headers = { "Content-Type": "application/octet-stream", "Content-Disposition": `attachment; ${naming}` };
  return context.body(Readable.toWeb(content) as ReadableStream, 200, headers);
}
