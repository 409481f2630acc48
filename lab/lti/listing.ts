// What the course's list of members says of someone who launches, at that moment.
import { setTimeout } from "node:timers/promises";
import { asLabError } from "../../common/errors.js";
import type { Course } from "../model/course.js";
import type { Platform } from "../store/platforms.js";
import { INSTRUCTOR_ROLE, type Launch } from "./claims.js";
import { usersOf } from "./platforms.js";
import type { Services } from "./services.js";
import { isDecided, type Listing, teacherStatusOf } from "./teachers.js";

const PATIENCE_SECONDS = 5;

async function readListing(
  services: Services,
  platform: Platform,
  launch: Launch,
  assumed?: Listing,
): Promise<Listing> {
  const url = launch.membersUrl ?? platform.course?.membersUrl;
  if (!url) return assumed ?? { why: "It offers no list of members: its administrator can turn on Names and Roles." };
  const listingAt = async (address: string): Promise<Listing | undefined> => {
    const members = await services.members(platform, address);
    const role = members.find(({ subject }) => subject === launch.person.subject)?.role;
    return role && { role };
  };
  // The instructors first, since a large course's whole list takes seconds.
  const instructors = `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams({ role: INSTRUCTOR_ROLE })}`;
  const listing = (await listingAt(instructors)) ?? assumed ?? (await listingAt(url));
  return listing ?? { why: "The course's list of members does not have you." };
}

/** Asks the LMS, where the launch may not tell the whole truth. */
export async function listingFor(
  course: Course,
  services: Services,
  platform: Platform,
  launch: Launch,
): Promise<Listing | undefined> {
  const { subject, role } = launch.person;
  const status = teacherStatusOf(platform, subject);
  const isFirstLook = !platform.roster?.readAt && !platform.roster?.problem;
  const mayTeach = role === "instructor" || (role === "learner" && (status !== undefined || isFirstLook));
  if (launch.isRoleCertain || isDecided(status) || !mayTeach) return undefined;
  const wasListed = usersOf(course, platform)
    .all()
    .some((user) => user.subject === subject && user.standing === "listed");
  // Unless the LMS now names them as an instructor, they are what the last list or this launch says.
  const assumed = !status && (wasListed || role === "learner") ? ({ role: "learner" } as const) : undefined;
  const unread = (cause: string): Listing => assumed ?? { why: `Its list of members could not be read. ${cause}` };
  return Promise.race([
    readListing(services, platform, launch, assumed).catch((error) => unread(asLabError(error).message)),
    setTimeout(1000 * PATIENCE_SECONDS, unread(`It took over ${PATIENCE_SECONDS} seconds.`), { ref: false }),
  ]);
}
