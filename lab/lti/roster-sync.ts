// Keeps the class in step with the members of the LMS's course.

import { asLabError, InputError } from "../../common/errors.js";
import { removeLearners } from "../course/actions.js";
import { attemptsOf } from "../model/attempt.js";
import type { Course } from "../model/course.js";
import type { LmsUser } from "../store/lms-users.js";
import type { Platform } from "../store/platforms.js";
import { enrolLmsUsers, isParticipant } from "./people.js";
import { lmsActor, usersOf } from "./platforms.js";
import type { Services } from "./services.js";
import { noteTeachers } from "./teachers.js";

const ROSTER_MINUTES = 15;
const FEW = 3;

/** An LMS lists nobody once a course has ended, which is when its gradebook is needed most. */
export const looksLikeTheEnd = (leaving: number, listed: number): boolean =>
  leaving > 0 && (leaving === listed || (leaving > FEW && 2 * leaving > listed));

/** As `lab class remove`, unless another LMS has them, or the instructor has removed them already. */
async function removeDeparted(course: Course, platform: Platform, leaving: LmsUser[]): Promise<void> {
  const others = course.platforms.all().filter(({ key }) => key !== platform.key);
  const elsewhere = others
    .flatMap((other) => usersOf(course, other).all())
    .filter(({ standing }) => standing !== "left");
  const ids = leaving.map(({ learner }) => learner).filter((id) => !elsewhere.some(({ learner }) => learner === id));
  // With no pause between this and their removal, in which a launch could come.
  for (const user of leaving) usersOf(course, platform).save({ ...user, standing: "left" });
  if (ids.length === 0) return;
  const actor = { ...lmsActor(platform), reason: "no longer in the LMS's course" };
  const outcomes = await removeLearners(
    { course, actor, attempts: attemptsOf(course, ids) },
    { grade: true, byLms: true },
  );
  const failed = outcomes.find(({ error }) => error);
  if (failed)
    throw new InputError(
      `${failed.id} has left and is locked out, but their pod is not removed. ${failed.error?.message}`,
      "Fix the cause, and run `lab class remove` for them. The log names any others.",
    );
}

/** False if the list was out of date when it came. */
async function follow(course: Course, services: Services, platform: Platform, url: string): Promise<boolean> {
  const members = await services.members(platform, url);
  const latest = course.platforms.find(platform.key);
  // A teacher who has launched meanwhile was looked up later than this, and has had another read begun.
  if (!latest?.roster?.nextAt || latest.course?.id !== platform.course?.id) return false;
  const participants = noteTeachers(course, latest, members)
    .filter(isParticipant)
    .filter(({ role }) => role !== "previewer");
  const people = new Map(participants.map((person) => [person.subject, person]));
  const present = new Set(course.people().map(({ id }) => id));
  const listed = usersOf(course, platform)
    .all()
    .filter(({ standing, learner }) => standing === "listed" && present.has(learner));
  const leaving = listed.filter(({ subject }) => !people.has(subject));
  enrolLmsUsers(course, platform, [...people.values()], "listed");
  if (looksLikeTheEnd(leaving.length, listed.length))
    throw new InputError(
      `The LMS no longer lists ${leaving.length} of the course's ${listed.length} people, so nobody was removed.`,
      "If they have really left, `lab class remove` takes them out.",
    );
  await removeDeparted(course, platform, leaving);
  return true;
}

/** If it is time to. A list that cannot be read whole changes nothing. */
export async function syncRoster(course: Course, services: Services, platform: Platform): Promise<void> {
  const { app, platforms } = course;
  const [url, now] = [platform.course?.membersUrl, app.clock()];
  if (!url || (platform.roster?.nextAt ?? "") > now.toISOString()) return;
  const { purging, purged } = course.settings();
  if (purging || purged) return;
  platforms.patch(platform.key, {
    roster: { nextAt: new Date(now.getTime() + ROSTER_MINUTES * 60_000).toISOString() },
  });
  try {
    if (await follow(course, services, platform, url))
      platforms.patch(platform.key, { roster: { readAt: now.toISOString(), problem: null } });
  } catch (error) {
    const { message, fix } = asLabError(error);
    platforms.patch(platform.key, { roster: { problem: `${message} ${fix}` } });
  }
}
