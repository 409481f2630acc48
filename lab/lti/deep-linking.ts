// An instructor picks exercises, and the LMS makes an activity of each.

import { LRUCache } from "lru-cache";
import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { columnOf, type ExerciseColumn } from "../course/gradebook.js";
import { type LmsColumn, lmsColumnsOf } from "../course/lms-columns.js";
import { assignmentNamed, assignmentsOf } from "../model/assignment.js";
import type { Course } from "../model/course.js";
import { Forbidden } from "../people/access.js";
import type { Platform } from "../store/platforms.js";
import { newToken } from "../store/tokens.js";
import { CLAIM, type Launch } from "./claims.js";
import { notSetUp, quote, wrongClaim } from "./handshake.js";
import type { VettedLaunch } from "./launch.js";
import { queueOf } from "./platforms.js";
import { lineItemFor } from "./services.js";
import { originOf } from "./sites.js";
import { toolUrls } from "./tool.js";
import { sign } from "./tool-key.js";

const LINK = "ltiResourceLink";
const CHOICE_MS = 3_600_000;
const MAX_CHOICES = 100;

export interface Offer {
  /** Stands for the instructor's launch, so choosing needs no cookie. */
  ticket: string;
  exercises: ExerciseColumn[];
  timezone?: string;
  acceptsSeveral: boolean;
}

/** For the browser to post to the LMS. */
export interface Choice {
  url: string;
  jwt: string;
}

interface Choosing {
  platform: Platform;
  deployment: string;
  settings: NonNullable<Launch["deepLinking"]>;
}

/** It takes only a whole maximum. `ColumnKeeper` sets the exact one before the first score. */
const forMoodlesForm = (column: LmsColumn): LmsColumn =>
  column.isAlone ? column : { ...column, maximum: Math.ceil(column.maximum) };

/** It has no closing date, since the LMS would then bar practice, and those with an extension. */
function linkTo({ name, title, opens, due }: ExerciseColumn, column: LmsColumn | undefined, url: string): object {
  return {
    type: LINK,
    title: column?.label ?? title,
    url,
    custom: { exercise: name },
    window: { targetName: "_blank" },
    ...(column && { lineItem: lineItemFor(forMoodlesForm(column)) }),
    ...(opens && { available: { startDateTime: opens } }),
    ...(due && { submission: { endDateTime: due } }),
  };
}

export class DeepLinking {
  private readonly open = new LRUCache<string, Choosing>({ max: MAX_CHOICES, ttl: CHOICE_MS });

  constructor(private readonly course: Course) {}

  offer(platform: Platform, launch: VettedLaunch): Offer {
    const { course } = this;
    const { deepLinking: settings, deployment, person } = launch;
    if (person.role !== "instructor")
      throw new Forbidden(t("Only an instructor may add exercises to the LMS."), t("Tell your instructor."));
    if (!settings?.accept_types.includes(LINK)) throw notSetUp(wrongClaim("deep_linking_settings"));
    const site = originOf(settings.deep_link_return_url);
    if (!platform.sites.includes(site))
      throw new InputError(
        `The LMS wants the choice sent to ${quote(site)}, which is not one of its registered sites.`,
        "If that site is the LMS's, register the LMS again with it added as --site.",
      );
    const ticket = newToken();
    this.open.set(ticket, { platform, deployment, settings });
    return {
      ticket,
      exercises: assignmentsOf(course).map(columnOf),
      timezone: course.settings().syllabus.single ? undefined : course.settings().syllabus.timezone,
      acceptsSeveral: settings.accept_multiple,
    };
  }

  /** With no names, the LMS closes its dialog. */
  async choose(ticket: string, names: string[]): Promise<Choice> {
    const { course } = this;
    const choosing = this.open.get(ticket);
    if (!choosing) throw new Forbidden("This choice was made already, or took too long.", "Begin again in the LMS.");
    const { platform, deployment, settings } = choosing;
    if (names.length > 1 && !settings.accept_multiple)
      throw new InputError("The LMS takes one exercise here.", "Choose one.");
    const { launch } = toolUrls(course.settings().address.url);
    const columns = lmsColumnsOf(assignmentsOf(course).map(columnOf));
    const exercises = [...new Set(names)].map((name) => columnOf(assignmentNamed(course, name)));
    const items = exercises.map((exercise) => linkTo(exercise, columns.get(exercise.name), launch));
    this.open.delete(ticket);
    // Scores that have waited for a column go back to short pauses.
    queueOf(course, platform).queueAgain("unsent");
    const jwt = await sign(course.app, {
      iss: platform.clientId,
      aud: platform.issuer,
      nonce: newToken(),
      [CLAIM.messageType]: "LtiDeepLinkingResponse",
      [CLAIM.version]: "1.3.0",
      [CLAIM.deployment]: deployment,
      [CLAIM.contentItems]: items,
      [CLAIM.deepLinkingData]: settings.data ?? undefined,
    });
    return { url: settings.deep_link_return_url, jwt };
  }
}
