// What the routes under /api/class share.

import type { Context, MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import { z } from "zod";
import { staffActor } from "../../people/access.js";
import { type Actor, MAX_REASON_LENGTH } from "../../store/audit-log.js";
import { type Access, instructorOnly } from "./access.js";
import type { WebEnv } from "./body.js";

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

/** For the `reason` in a request's body. */
export const REASON = z.string().max(MAX_REASON_LENGTH).optional();

export function actorIn(context: Context<WebEnv>, reason?: string): Actor {
  return staffActor(context.get("staff"), reason);
}
