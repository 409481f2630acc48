// Puts one score in one column, and finds out what became of it.

import { rounded } from "../../grader/report/report.js";
import type { Platform } from "../store/platforms.js";
import type { Points } from "../store/score-queue.js";
import { isServerError, Refused } from "./calls.js";
import { isNotFound, type Result, type Services } from "./services.js";

/** An LMS may round to two decimals. */
const ROUNDING = 0.0051;
const CONFLICT = 409;

export interface Delivery extends Points {
  lineItem: string;
  userId: string;
  message: object;
}

export class DeletedColumn extends Refused {}

/** What the LMS holds, in the exercise's own points. */
const pointsIn = ({ resultScore, resultMaximum }: Result, possible: number): number | null =>
  typeof resultScore === "number" ? rounded((possible * resultScore) / (resultMaximum || 1)) : null;

/** Either side may have rounded. */
function agrees(result: Result, { points, possible }: Points): boolean {
  if (pointsIn(result, possible) === points) return true;
  const { resultScore, resultMaximum } = result;
  if (points === null || typeof resultScore !== "number") return false;
  return Math.abs(resultScore - (points / possible) * (resultMaximum || 1)) < ROUNDING;
}

function keptByLms(result: Result, { possible }: Points): Refused {
  const { resultScore, resultMaximum } = result;
  const points = pointsIn(result, possible);
  const kept = points === null ? "an empty grade" : `${resultScore} of ${resultMaximum || 1}`;
  return new Refused(
    `The LMS keeps ${kept} in place of this score, as Moodle does with a grade that was edited by hand.`,
    `Clear “Overridden” on that grade there${points === null ? "" : `, or override the points here to ${points}`}.`,
  );
}

/** For a question to the LMS whose answer lab can do without. */
function unlessOutage(error: unknown): undefined {
  if (error instanceof Refused || isServerError(error)) return undefined;
  throw error;
}

/** A 404 may be about the user, and a 500 about the whole LMS. Asking for the column itself tells. */
async function explain(services: Services, platform: Platform, lineItem: string, error: unknown): Promise<unknown> {
  if (!isNotFound(error) && !isServerError(error)) return error;
  const trouble = await services.lineItem(platform, lineItem).then(
    () => undefined,
    (other: unknown) => other,
  );
  if (isNotFound(trouble)) return new DeletedColumn(error.message, "Add the exercise to the LMS's course again.");
  if (!isServerError(error) || (trouble && !(trouble instanceof Refused))) return error;
  return new Refused(
    `${error.message} Moodle answers so if the column or the grade is locked.`,
    "Unlock it in the LMS's gradebook, or tell its administrator.",
  );
}

/** Throws `Refused` if the column does not have the score afterwards, and `Outage` if the LMS is down. */
export async function deliver(services: Services, platform: Platform, delivery: Delivery): Promise<void> {
  const { lineItem, userId, message } = delivery;
  const readBack = (): Promise<Result | undefined> => services.result(platform, lineItem, userId).catch(unlessOutage);
  try {
    await services.postScore(platform, lineItem, message);
  } catch (error) {
    // A grade that is locked, or newer than this score, may be right already.
    const mayBeRight = isServerError(error) || (error instanceof Refused && error.status === CONFLICT);
    const held = mayBeRight ? await readBack() : undefined;
    if (held && agrees(held, delivery)) return;
    throw await explain(services, platform, lineItem, error);
  }
  const held = await readBack();
  if (held && !agrees(held, delivery)) throw keptByLms(held, delivery);
}
