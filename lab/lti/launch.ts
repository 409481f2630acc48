// Who gets in by a launch that the LMS has vouched for, and where to.

import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { type Assignment, assignmentsOf } from "../model/assignment.js";
import type { Course } from "../model/course.js";
import { Forbidden } from "../people/access.js";
import type { Platform } from "../store/platforms.js";
import type { Launch } from "./claims.js";
import { notSetUp, quote } from "./handshake.js";
import { enrolLmsUsers, instructorOf, isParticipant, withinRights } from "./people.js";
import { lmsActor, queueOf } from "./platforms.js";

/** After this, the LMS must vouch for them again. */
const SESSION_HOURS = 24;

const nameOf = ({ person }: Launch): string => person.email || person.name || quote(person.subject);

/** The first launch by an instructor binds the course. Any launch from it tells where its services are. */
export function requireBoundCourse(course: Course, platform: Platform, launch: Launch): void {
  const { course: context, deployment, grades, membersUrl, person } = launch;
  const isInstructor = person.role === "instructor";
  course.requireOpen();
  if (course.settings().purging && !isInstructor)
    throw new InputError(t("This class is being ended, and your pod is removed."), t("Your instructor has your work."));
  if (platform.isParked)
    throw notSetUp(
      t("No course of the LMS is linked to this class yet. This launch comes from the course {id}.", {
        id: quote(context.id),
      }),
    );
  if (!platform.course && !isInstructor)
    throw new Forbidden(
      t("No course of the LMS is linked to this class yet."),
      t("Ask your instructor to open the activity once."),
    );
  if ((platform.course?.id ?? context.id) !== context.id)
    throw notSetUp(
      t("The launch comes from the course {id}, and this class is linked to another.", { id: quote(context.id) }),
    );
  if ((platform.deployment ?? platform.course?.deployment ?? deployment) !== deployment)
    throw notSetUp(
      t("The launch comes from the deployment {id}, which is not the registered one.", { id: quote(deployment) }),
    );
  if (!person.role)
    throw new Forbidden(t("In the LMS's course you are no learner, TA or instructor."), t("Tell your instructor."));
  const services = { lineItemsUrl: grades?.lineitems ?? undefined, scopes: grades?.scope, membersUrl };
  const roster = isInstructor ? { nextAt: null } : undefined;
  course.platforms.patch(platform.key, { course: { ...context, deployment, ...services }, roster });
  if (!platform.course)
    course.log.append(
      { name: `instructor (${nameOf(launch)})` },
      { action: "lti", detail: `bound the course ${quote(context.id)} (${context.title}) of ${platform.issuer}` },
    );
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
  const person = withinRights(course, platform, launch.person);
  if (!isParticipant(person)) return { holder: `${instructorOf(platform, person)} ${nameOf(launch)}`, page: "/board" };
  const [id = ""] = enrolLmsUsers(course, platform, [person], "launched");
  const { role, removedAt, revokedAt } = course.recordOf(id);
  if (removedAt ?? revokedAt)
    throw new Forbidden(t("Your access to this class has ended."), t("Tell your instructor."));
  return { holder: id, page: role === "ta" ? "/board" : "/" };
}

/** Gives a personal link, like those that are handed out, but for a day. */
export function admitLaunch(course: Course, platform: Platform, launch: Launch): string {
  requireBoundCourse(course, platform, launch);
  const isCourse = !course.settings().syllabus.single;
  const exercise = launch.exercise ?? linkedAssignment(course, launch)?.name;
  // A course's own pages say this, and offer the others.
  if (!isCourse && !linkedAssignment(course, launch))
    throw notSetUp(t("No exercise named {name} is open.", { name: quote(exercise) }));
  noteLineItem(course, platform, launch);
  const { holder, page } = holderFor(course, platform, launch);
  const query = isCourse && exercise ? `?${new URLSearchParams({ exercise })}` : "";
  return `${page}${query}#${course.tokens.issue(holder, SESSION_HOURS * 3_600_000)}`;
}
