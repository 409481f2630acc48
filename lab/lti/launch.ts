// Who gets in by a launch that the LMS has vouched for, and where to.

import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { type Assignment, assignmentsOf } from "../model/assignment.js";
import type { Course } from "../model/course.js";
import { Forbidden } from "../people/access.js";
import type { Platform } from "../store/platforms.js";
import { requireBoundCourse } from "./binding.js";
import type { Launch } from "./claims.js";
import { notSetUp, quote, stillRegistered } from "./handshake.js";
import { listingFor } from "./listing.js";
import { enrolLmsUsers, instructorOf, isParticipant } from "./people.js";
import { lmsActor, queueOf } from "./platforms.js";
import type { Services } from "./services.js";
import { settleRole } from "./teachers.js";

/** After this, the LMS must vouch for them again. */
const SESSION_HOURS = 24;

const nameOf = ({ person }: Launch): string => person.email || person.name || quote(person.subject);

/** A launch from the bound course, with the role in which its person gets in. */
export interface VettedLaunch extends Launch {
  /** Why it is not known whether they are an instructor. */
  doubt?: string;
}

/** Any launch from the course tells where its services are. A teacher's has the members read. */
function noteServices(course: Course, { key }: Platform, launch: Launch): void {
  const { course: context, deployment, grades, membersUrl, person } = launch;
  const services = { lineItemsUrl: grades?.lineitems ?? undefined, scopes: grades?.scope, membersUrl };
  const roster = person.role === "instructor" ? { nextAt: null } : undefined;
  course.platforms.patch(key, { course: { ...context, deployment, ...services }, roster });
}

export async function vetLaunch(
  course: Course,
  services: Services,
  registered: Platform,
  launch: Launch,
): Promise<VettedLaunch> {
  course.requireOpen();
  requireBoundCourse(course, registered, launch);
  if (!launch.person.role)
    throw new Forbidden(t("In the LMS's course you are no learner, TA or instructor."), t("Tell your instructor."));
  const listing = await listingFor(course, services, registered, launch);
  // The instructor may have moved the class while the LMS was asked.
  const platform = stillRegistered(course, registered.key);
  requireBoundCourse(course, platform, launch);
  noteServices(course, platform, launch);
  const { role, doubt } = settleRole(course, platform, launch, listing);
  if (course.settings().purging && role !== "instructor")
    throw new InputError(t("This class is being ended, and your pod is removed."), t("Your instructor has your work."));
  return { ...launch, person: { ...launch.person, role }, doubt };
}

/** A link that names none is to the only exercise, or else to the whole course. */
function linkedAssignment(course: Course, { exercise }: Launch): Assignment | undefined {
  const assignments = assignmentsOf(course);
  if (exercise === undefined) return assignments.length === 1 ? assignments[0] : undefined;
  return assignments.find(({ name }) => name === exercise);
}

/** A column that is new to lab gets the scores that were sent before it. */
function noteLineItem(course: Course, platform: Platform, launch: Launch): void {
  const queue = queueOf(course, platform);
  const [name, url] = [linkedAssignment(course, launch)?.name, launch.grades?.lineitem];
  const isWholeClass = launch.exercise === undefined && !(name && url);
  if (isWholeClass && launch.person.role === "learner" && !platform.course?.needsColumns) {
    course.platforms.patch(platform.key, { course: { needsColumns: true } });
    queue.queueAgain("unsent");
  }
  if (!name || !url || queue.lineItemsOf(name).includes(url)) return;
  course.database.transaction(() => {
    queue.addLineItem(name, url);
    queue.queueAgain("all", name);
    const detail = "has a new column in the gradebook";
    course.log.append(lmsActor(platform), { action: "lti", exercise: name, detail });
  });
}

function holderFor(course: Course, platform: Platform, launch: Launch): { holder: string; page: string } {
  const { person } = launch;
  if (!isParticipant(person))
    return { holder: `${instructorOf(platform, person.subject)} ${nameOf(launch)}`, page: "/board" };
  const [id = ""] = enrolLmsUsers(course, platform, [person], "launched");
  const { role, removedAt, revokedAt } = course.recordOf(id);
  if (removedAt ?? revokedAt)
    throw new Forbidden(t("Your access to this class has ended."), t("Tell your instructor."));
  return { holder: id, page: role === "ta" ? "/board" : "/" };
}

/** Gives a personal link, like those that are handed out, but for a day. */
export function admitLaunch(course: Course, platform: Platform, launch: VettedLaunch): { url: string; holder: string } {
  const isCourse = !course.settings().syllabus.single;
  const exercise = launch.exercise ?? linkedAssignment(course, launch)?.name;
  // A course's own pages say this, and offer the others.
  if (!isCourse && !linkedAssignment(course, launch))
    throw notSetUp(t("No exercise named {name} is open.", { name: quote(exercise) }));
  noteLineItem(course, platform, launch);
  const { holder, page } = holderFor(course, platform, launch);
  const query = isCourse && exercise ? `?${new URLSearchParams({ exercise })}` : "";
  const token = course.tokens.issue(holder, { lifetimeMs: SESSION_HOURS * 3_600_000 });
  return { url: `${page}${query}#${token}`, holder };
}
