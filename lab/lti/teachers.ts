// Who has the instructor's rights. Moodle's launches do not tell: a non-editing teacher comes as an instructor,
// and an instructor who has switched roles as a learner. Its list of members has both right.
import { InputError } from "../../common/errors.js";
import { shellWord } from "../../common/shell-word.js";
import type { Course } from "../model/course.js";
import type { Actor } from "../store/audit-log.js";
import type { Platform, TeacherStatus } from "../store/platforms.js";
import type { Launch, Person } from "./claims.js";
import { enrolLmsUsers, instructorOf, isRosterTa, linksTo } from "./people.js";
import { usersOf } from "./platforms.js";

/** The role that the list gives someone, or why it gives none. */
export type Listing = { role: Person["role"]; why?: undefined } | { role?: undefined; why: string };

const teachersOf = ({ course }: Platform): Map<string, TeacherStatus> =>
  new Map(Object.entries(course?.teachers ?? {}));

export const teacherStatusOf = (platform: Platform, subject: string): TeacherStatus | undefined =>
  teachersOf(platform).get(subject);

const isInstructor = (status?: TeacherStatus): boolean =>
  status === "listed" || status === "launched" || status === "promoted";

/** The instructor's word stands, whatever the LMS says. */
export const isDecided = (status?: TeacherStatus): boolean => status === "promoted" || status === "demoted";

function setStatus(course: Course, platform: Platform, subject: string, status?: TeacherStatus): void {
  if (status === teacherStatusOf(platform, subject)) return;
  course.platforms.patch(platform.key, { course: { teachers: { [subject]: status ?? null } } });
  if (!isInstructor(status)) course.tokens.revoke(instructorOf(platform, subject));
}

function statusAfter(before: TeacherStatus | undefined, launch: Launch, listing?: Listing): TeacherStatus | undefined {
  const claimsToTeach = launch.person.role === "instructor";
  if (isDecided(before)) return before;
  if (listing?.role) return listing.role === "instructor" ? "listed" : undefined;
  if (launch.isRoleCertain) return claimsToTeach ? (before === "listed" ? before : "launched") : undefined;
  if (!listing) return undefined;
  return before ?? (claimsToTeach ? "unknown" : undefined);
}

/** Whatever place these instructors had in the class as learners or TAs becomes their preview. Its work stays. */
function takeOutOfClass(course: Course, platform: Platform, instructors: Person[]): void {
  const present = new Set(course.people().map(({ id }) => id));
  const enrolled = usersOf(course, platform)
    .all()
    .filter(({ learner }) => present.has(learner));
  const previewers = instructors
    .filter((person) => enrolled.some(({ subject }) => subject === person.subject))
    .map((person) => ({ ...person, role: "previewer" as const }));
  if (previewers.length > 0) enrolLmsUsers(course, platform, previewers, "launched");
}

/** The role in which this launch gets in. `doubt` says why it may be less than their own. */
export function settleRole(
  course: Course,
  platform: Platform,
  launch: Launch,
  listing?: Listing,
): { role: Person["role"]; doubt?: string } {
  const { person } = launch;
  const before = teacherStatusOf(platform, person.subject);
  const status = statusAfter(before, launch, listing);
  if (status === undefined || status === "demoted") {
    setStatus(course, platform, person.subject, status);
    return { role: person.role === "instructor" ? "ta" : person.role };
  }
  if (isRosterTa(course, platform, person)) return { role: "ta" };
  setStatus(course, platform, person.subject, status);
  if (person.role === "learner" || person.role === "previewer") return { role: "previewer" };
  if (status === "unknown") return { role: "ta", doubt: listing?.why };
  takeOutOfClass(course, platform, [person]);
  return { role: "instructor" };
}

/** Takes in a whole list, and gives the members who have no instructor's rights. */
export function noteTeachers(course: Course, platform: Platform, members: Person[]): Person[] {
  const [teachers, roles] = [teachersOf(platform), new Map(members.map(({ subject, role }) => [subject, role]))];
  for (const subject of new Set([...teachers.keys(), ...roles.keys()])) {
    const [before, role] = [teachers.get(subject), roles.get(subject)];
    // An administrator is in no list, and a course that has ended lists nobody.
    const isSilent = !role && (before !== "listed" || members.length === 0);
    if (isDecided(before) || isSilent || (!before && role !== "instructor")) continue;
    const status = role === "instructor" ? "listed" : undefined;
    setStatus(course, platform, subject, status);
    if (status) teachers.set(subject, status);
    else teachers.delete(subject);
  }
  const instructors = members.filter(
    (person) => isInstructor(teachers.get(person.subject)) && !isRosterTa(course, platform, person),
  );
  takeOutOfClass(course, platform, instructors);
  return members.filter((person) => !instructors.includes(person));
}

/** The ids of those who have a TA's rights until it is known whether they are instructors. */
export function unknownTeachers(course: Course, platform: Platform): string[] {
  const teachers = teachersOf(platform);
  return usersOf(course, platform)
    .all()
    .filter(({ subject, learner }) => teachers.get(subject) === "unknown" && !course.find(learner)?.removedAt)
    .map(({ learner }) => learner);
}

export const promotionOf = (id: string): string => `lab class lti role ${shellWord(id)} instructor`;

/** The instructor says what someone is who has come by a launch. */
export function decideRole(course: Course, id: string, role: "instructor" | "ta", actor: Actor): void {
  course.change(() => {
    const links = linksTo(course, id).filter(({ platform }) => platform.course);
    if (links.length === 0)
      throw new InputError(`No user of a linked course is ${id}.`, "Have them open lab from the LMS first.");
    for (const { platform, user } of links) {
      setStatus(course, platform, user.subject, role === "instructor" ? "promoted" : "demoted");
      const person = { ...user, username: "", sisId: "", role: role === "instructor" ? "previewer" : role } as const;
      enrolLmsUsers(course, platform, [person], "launched");
    }
    const detail = `is ${role === "instructor" ? "an instructor" : "a TA"}, whatever the LMS says`;
    course.log.append(actor, { action: "lti", learners: [id], detail });
  });
}
