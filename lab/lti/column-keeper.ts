// Keeps the maximum of each column in an LMS at its exercise's weight.

import { asLabError } from "../../common/errors.js";
import { asLmsNumber, type LmsColumn } from "../course/lms-columns.js";
import type { Course } from "../model/course.js";
import type { Platform } from "../store/platforms.js";
import { isServerError, Refused } from "./calls.js";
import { queueOf } from "./platforms.js";
import { columnsFor } from "./scores.js";
import { isNotFound, type LineItem, type Services } from "./services.js";

/** Saving an activity in Moodle puts its first maximum back, and nothing tells lab. */
const PAUSE_MS = { usual: 900_000, afterOutage: 60_000 };

export class ColumnKeeper {
  /** By platform and exercise: the weights and the columns at the last look. */
  private readonly seen = new Map<string, string>();

  constructor(
    private readonly course: Course,
    private readonly services: Services,
  ) {}

  /** Looks at those that have changed here, and at all if it is time to. A failure holds back no score. */
  async fitDue(platform: Platform): Promise<void> {
    const { course } = this;
    if ((platform.outage?.nextAt ?? "") > course.now()) return;
    const isTime = (platform.columns?.nextAt ?? "") <= course.now();
    const names = this.takeChanged(platform, isTime);
    if (isTime) this.pause(platform, PAUSE_MS.usual);
    if (names.length === 0) return;
    const columns = columnsFor(course);
    for (const name of names) {
      const column = columns.get(name);
      try {
        this.noteProblem(platform, name, column ? await this.fit(platform, column) : null);
      } catch (error) {
        const { message, fix } = asLabError(error);
        this.noteProblem(platform, name, `The column of ${name} could not be checked. ${message} ${fix}`);
        if (!(error instanceof Refused || isServerError(error))) return this.pause(platform, PAUSE_MS.afterOutage);
      }
    }
  }

  private takeChanged(platform: Platform, all: boolean): string[] {
    const { exercises } = this.course.settings().syllabus;
    const [queue, weights] = [queueOf(this.course, platform), exercises.map(({ weight }) => weight).join()];
    return exercises.flatMap(({ name }) => {
      const [key, state] = [`${platform.key} ${name}`, `${weights} ${queue.lineItemsOf(name)}`];
      const hasChanged = this.seen.get(key) !== state;
      this.seen.set(key, state);
      return all || hasChanged ? name : [];
    });
  }

  /** Resolves to what is still wrong. */
  private async fit(platform: Platform, { name, label, maximum, isAlone }: LmsColumn): Promise<string | null> {
    const items = await this.read(platform, name);
    // An exercise that was added twice must not count twice.
    const wanted = asLmsNumber(maximum / new Set([...items.values()].map(({ id }) => id)).size);
    let problem: string | null = null;
    for (const [url, item] of items) {
      this.noteMaximum(platform, name, url, item.scoreMaximum);
      if (isAlone || asLmsNumber(item.scoreMaximum) === wanted) continue;
      try {
        await this.services.replaceLineItem(platform, url, { ...item, scoreMaximum: wanted });
        this.noteMaximum(platform, name, url, wanted);
      } catch (error) {
        if (!(error instanceof Refused || isServerError(error))) throw error;
        problem = `The LMS's total is wrong: “${label}” is out of ${item.scoreMaximum} there, and its weight needs ${wanted}. ${error.message} Set its maximum in the LMS, or turn on column management for the tool.`;
      }
    }
    return problem;
  }

  /** By address. One that was deleted is forgotten, and the scores look for another. */
  private async read(platform: Platform, exercise: string): Promise<Map<string, LineItem>> {
    const [queue, items] = [queueOf(this.course, platform), new Map<string, LineItem>()];
    for (const url of queue.lineItemsOf(exercise)) {
      try {
        const item = await this.services.lineItem(platform, url);
        if (item) items.set(url, item);
      } catch (error) {
        if (!isNotFound(error)) throw error;
        // One that the LMS never showed may only be too new, and must not be made again and again.
        if (platform.columns?.maxima?.[url] === undefined) continue;
        queue.dropLineItem(url);
        queue.queueAgain("all", exercise);
      }
    }
    return items;
  }

  /** Canvas does not rescale its scores when a maximum changes, so they all go out again. */
  private noteMaximum({ key }: Platform, exercise: string, url: string, maximum: number): void {
    const { database, platforms } = this.course;
    const before = platforms.find(key)?.columns?.maxima?.[url];
    if (before === maximum) return;
    database.transaction(() => {
      platforms.patch(key, { columns: { maxima: { [url]: maximum } } });
      if (before === undefined) return;
      queueOf(this.course, { key }).forgetDeliveries(exercise);
      queueOf(this.course, { key }).queueAgain("all", exercise);
    });
  }

  private noteProblem({ key, columns }: Platform, exercise: string, problem: string | null): void {
    if (problem !== (columns?.problems?.[exercise] ?? null))
      this.course.platforms.patch(key, { columns: { problems: { [exercise]: problem } } });
  }

  private pause({ key }: Platform, pauseMs: number): void {
    const nextAt = new Date(this.course.app.clock().getTime() + pauseMs).toISOString();
    this.course.platforms.patch(key, { columns: { nextAt } });
  }
}
