// Which course of an LMS gets in. Any teacher of the LMS can launch lab, so only the instructor's word binds one.
import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { shellWord } from "../../common/shell-word.js";
import type { Course } from "../model/course.js";
import { Forbidden } from "../people/access.js";
import type { Actor } from "../store/audit-log.js";
import type { Platform } from "../store/platforms.js";
import type { Launch } from "./claims.js";
import { notSetUp, quote } from "./handshake.js";
import { bindCourse, lmsActor } from "./platforms.js";

const MAX_REQUESTS = 20;

/** Keeps the course for the instructor to approve. */
function noteRequest(course: Course, platform: Platform, { course: context, person }: Launch): void {
  const others = (platform.requests ?? []).filter(({ id }) => id !== context.id);
  const teacher = [person.name, person.email].filter(Boolean).join(", ") || `user ${quote(person.subject)}`;
  const request = { id: context.id, title: context.title, teacher, at: course.now() };
  course.platforms.patch(platform.key, { requests: [...others, request].slice(-MAX_REQUESTS) });
  if (others.length < (platform.requests?.length ?? 0)) return;
  const detail = `the course ${quote(context.id)} (${context.title}) waits for approval, opened by ${teacher}`;
  course.log.append(lmsActor(platform), { action: "lti", detail });
}

export function requireBoundCourse(course: Course, platform: Platform, launch: Launch): void {
  const { course: context, deployment, person } = launch;
  const id = quote(context.id);
  if ((platform.course?.id ?? context.id) !== context.id)
    throw notSetUp(t("The launch comes from the course {id}, and this class is linked to another.", { id }));
  if ((platform.deployment ?? platform.course?.deployment ?? deployment) !== deployment)
    throw notSetUp(
      t("The launch comes from the deployment {id}, which is not the registered one.", { id: quote(deployment) }),
    );
  if (platform.course) return;
  if (person.role !== "instructor")
    throw notSetUp(
      t("No course of the LMS is linked to this class yet. This launch comes from the course {id}.", { id }),
    );
  noteRequest(course, platform, launch);
  throw new Forbidden(
    `The course ${id} waits for approval by the instructor who runs this lab.`,
    `If that is you, approve it in your board's LMS view, or run \`lab class lti bind ${shellWord(platform.clientId)} --context ${shellWord(id)}\`. Then open lab from the course again.`,
  );
}

/** For the board, which may be out of date, and so never takes a class from the course that it has. */
export function approveCourse(course: Course, platform: Platform, id: string, actor: Actor): void {
  course.requireOpen();
  if (platform.course?.id === id) return;
  if (platform.course)
    throw new InputError(
      `This class is linked to the course ${quote(platform.course.id)} already.`,
      "To move it, run `lab class lti bind` on the host.",
    );
  if (!platform.requests?.some((request) => request.id === id))
    throw new InputError(`The course ${quote(id)} does not wait for approval.`, "Open lab from it again.");
  bindCourse(course, platform, id, actor);
}
