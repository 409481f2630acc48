// The instructor corrects which of the class's people an LMS's user is.
import { InputError } from "../../common/errors.js";
import type { Course } from "../model/course.js";
import type { Actor } from "../store/audit-log.js";
import { queueOf, usersOf } from "./platforms.js";

/** No work moves. A user who was taken for `to` is matched anew at their next launch. */
export function rematch(course: Course, from: string, to: string, actor: Actor): void {
  const { platforms, log } = course;
  course.change(() => {
    const links = platforms.all().flatMap((platform) =>
      usersOf(course, platform)
        .all()
        .filter(({ learner }) => learner === from)
        .map((user) => ({ platform, user })),
    );
    if (links.length === 0 || from === to)
      throw new InputError(
        from === to ? `Both names mean ${from}.` : `No user of an LMS is ${from}.`,
        "First name whom their launch opens now, and then whom it should.",
      );
    for (const { platform, user } of links) {
      usersOf(course, platform).save({ ...user, learner: to });
      for (const id of [from, to]) queueOf(course, platform).dropLearner(id);
    }
    for (const id of [from, to]) course.signOut(id);
    log.append(actor, { action: "lti", learners: [from, to], detail: `the LMS's user who was ${from} is now ${to}` });
  });
}
