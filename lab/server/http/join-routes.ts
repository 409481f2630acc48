import type { Context } from "hono";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { t } from "../../../common/language/message.js";
import { headingOf } from "../../course/gradebook.js";
import type { Course } from "../../model/course.js";
import {
  closeJoinLink,
  type Joined,
  join,
  openJoinLink,
  requireJoinable,
  UnknownLink,
} from "../../people/join-link.js";
import { MAX_LEARNERS } from "../../people/roster/roster.js";
import type { JoinLink } from "../../store/join-links.js";
import { log } from "../log.js";
import { RateLimit } from "../rate-limit.js";
import { addressOf, bodyOf, type Routes, type WebEnv } from "./body.js";
import { tooOften } from "./refusal.js";
import { staffBodyOf } from "./staff.js";

/** For each address, which a whole room may share. */
const JOINS_PER_MINUTE = 600;
const UNKNOWN_LINKS_PER_MINUTE = 30;
const REPEAT_WITHIN_MS = 600_000;
const SECRET = z.string().max(200);
const LINK_TERMS = { section: z.string().optional(), limit: z.int().min(1).optional() };

/** `POST /api/join/look {secret}`. Then `POST /api/join {secret, attempt, id, name}` gives `Joined`, whose token signs in. */
export interface Invitation {
  title: string;
  section?: string;
}

/** `GET /api/class/join-link`, `POST` to it with `{section?, limit?, reason?}`, and `POST /api/class/join-link/close`. */
export interface JoinLinkView {
  open?: JoinLink;
  /** Only in the answer that opens it. */
  link?: string;
}

/** For anyone who has the link. */
export function addJoinRoutes(routes: Routes, course: Course): void {
  const [joins, unknownLinks] = [new RateLimit(JOINS_PER_MINUTE), new RateLimit(UNKNOWN_LINKS_PER_MINUTE)];
  // A page makes up one `attempt`, so that a second click, or a retry after a lost answer, gets the same login.
  const recent = new LRUCache<string, Joined>({ max: MAX_LEARNERS, ttl: REPEAT_WITHIN_MS, ttlAutopurge: true });
  const linkFor = async (context: Context<WebEnv>, secret: string): Promise<JoinLink> => {
    try {
      return requireJoinable(course, secret);
    } catch (error) {
      if (!(error instanceof UnknownLink) || (await unknownLinks.take(addressOf(context)))) throw error;
      throw tooOften(t("Too many links have failed from your address."));
    }
  };

  routes.post("/look", async (context) => {
    const { section } = await linkFor(context, (await bodyOf(context, { secret: SECRET })).secret);
    const { title } = headingOf(course);
    return context.json<Invitation>({ title, section });
  });

  routes.post("/", async (context) => {
    const { secret, attempt, ...typed } = await bodyOf(context, {
      secret: SECRET,
      attempt: z.hex().length(32),
      id: z.string().max(1000),
      name: z.string().max(1000),
    });
    const key = `${attempt} ${secret}`;
    if (!recent.has(key)) {
      await linkFor(context, secret);
      if (!(await joins.take(addressOf(context))))
        throw tooOften(t("Your address may try to join {count} times a minute.", { count: JOINS_PER_MINUTE }));
    }
    const joined = recent.get(key) ?? join(course, secret, typed);
    if (!recent.has(key)) {
      recent.set(key, joined);
      log(`${joined.id}: joined by the link.`);
    }
    return context.json<Joined>(joined);
  });
}

/** For the instructor. */
export function addJoinLinkRoutes(routes: Routes, course: Course): void {
  routes.get("/", (context) => context.json<JoinLinkView>({ open: course.joinLinks.current() }));
  routes.post("/", async (context) => {
    const { actor, ...terms } = await staffBodyOf(context, LINK_TERMS);
    const link = openJoinLink(course, terms, actor);
    return context.json<JoinLinkView>({ open: course.joinLinks.current(), link });
  });
  routes.post("/close", async (context) => {
    closeJoinLink(course, (await staffBodyOf(context, {})).actor);
    return context.json<JoinLinkView>({});
  });
}
