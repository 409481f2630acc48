// Learners ask for help by raising a hand, and wait in one queue for the whole class.

import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { oneLine } from "../../common/text.js";
import type { Attempt } from "../model/attempt.js";
import type { Course } from "../model/course.js";
import { HANDS } from "../runtime/events.js";
import type { Actor } from "../store/audit-log.js";
import type { Hand } from "../store/hands.js";
import { membersSeenBy, type Staff } from "./access.js";

const MAX_TEXT_LENGTH = 200;

export interface OwnHand {
  /** From 1. */
  place: number;
  text: string;
  /** The exercise that it is up for, if that is another. */
  elsewhere?: string;
}

export interface WaitingHand extends Omit<Hand, "learner"> {
  id: string;
  name: string;
  waitedSeconds: number;
}

function requireClass({ course }: Attempt): void {
  if (course.isPersonal)
    throw new InputError(t("This pod is in no class, so nobody would see your hand."), t("`lab hint` gives a hint."));
}

export function ownHand({ course, id, assignment }: Attempt): OwnHand | undefined {
  const hand = course.hands.of(id);
  if (!hand) return undefined;
  const { place, text, exercise } = hand;
  return { place, text, ...(exercise !== assignment.name && { elsewhere: exercise }) };
}

export function raiseHand(attempt: Attempt, text: string): void {
  const { app, course, assignment, id } = attempt;
  requireClass(attempt);
  if (text.length > MAX_TEXT_LENGTH)
    throw new InputError(t("A question may have {count} characters.", { count: MAX_TEXT_LENGTH }), t("Shorten it."));
  const { revokedAt, role } = course.named(id);
  if (revokedAt) throw new InputError(t("Your login was revoked."), t("Ask your instructor."));
  if (role === "previewer")
    throw new InputError(t("A preview is on no board, so nobody would see your hand."), t("`lab hint` gives a hint."));
  course.hands.raise({ learner: id, exercise: assignment.name, text: oneLine(text), raisedAt: course.now() });
  app.events.publish(HANDS);
}

export function lowerOwnHand(attempt: Attempt): void {
  requireClass(attempt);
  attempt.course.hands.lower(attempt.id);
  attempt.app.events.publish(HANDS);
}

/** Two of the staff may answer one hand, so one that is down already is no error. */
export function lowerHand(course: Course, id: string, actor: Actor): void {
  const hand = course.hands.of(id);
  if (!hand) return;
  course.database.transaction(() => {
    course.hands.lower(id);
    course.log.append(actor, { action: "lower", exercise: hand.exercise, learners: [id], detail: hand.text });
  });
  course.app.events.publish(HANDS);
}

/** Oldest first, across all exercises. */
export function waitingHands(course: Course, staff: Pick<Staff, "section"> = {}): WaitingHand[] {
  const names = new Map(membersSeenBy(course, staff).map(({ id, name }) => [id, name]));
  const now = course.app.clock().getTime();
  return course.hands.all().flatMap(({ learner: id, ...hand }) => {
    const name = names.get(id);
    const waitedSeconds = Math.max(0, Math.floor((now - Date.parse(hand.raisedAt)) / 1000));
    return name === undefined ? [] : [{ id, name, ...hand, waitedSeconds }];
  });
}
