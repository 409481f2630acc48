// What the routes under /api/class share.

import type { Context, MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import { z } from "zod";
import { staffActor } from "../../people/access.js";
import { MAX_LEARNERS } from "../../people/roster/roster.js";
import { type Actor, MAX_REASON_LENGTH } from "../../store/audit-log.js";
import { type Access, instructorOnly } from "./access.js";
import { type Body, bodyOf, type WebEnv } from "./body.js";

/**
 * Opens a route to TAs, as its first handler: `routes.get(path, forTas, handler)`.
 * The route must then keep to `membersSeenBy` or `namedBy`.
 */
export const forTas: MiddlewareHandler<WebEnv> = (_context, next) => next();

/** Sets `staff`. A route is the instructor's alone unless it says otherwise. */
export function staffOnly(access: Access): MiddlewareHandler<WebEnv> {
  return async (context, next) => {
    const staff = access.requireStaff(context.env.incoming);
    if (staff.role === "ta") {
      if (matchedRoutes(context).find(({ method }) => method !== "ALL")?.handler !== forTas) throw instructorOnly();
      await access.spend(staff.holder);
    }
    context.set("staff", staff);
    return next();
  };
}

export const REASON = z.string().max(MAX_REASON_LENGTH).optional();
export const IDS = z.array(z.string()).min(1).max(MAX_LEARNERS);

export const actorIn = (context: Context<WebEnv>, reason?: string): Actor => staffActor(context.get("staff"), reason);

/** A request's body, with who is asking and the `reason` that they give for the log. */
export async function staffBodyOf<Shape extends z.ZodRawShape>(
  context: Context<WebEnv>,
  shape: Shape,
): Promise<Body<Shape> & { actor: Actor }> {
  const body = await bodyOf(context, shape);
  return { ...body, actor: actorIn(context, (await bodyOf(context, { reason: REASON })).reason) };
}
