import { setTimeout as sleep } from "node:timers/promises";
import type { WebSocket } from "ws";
import { columnOf } from "../../course/gradebook.js";
import type { RowFacts } from "../../course/overview.js";
import { overviewOf } from "../../course/overview.js";
import { assignmentNamed, assignmentsOf } from "../../model/assignment.js";
import type { Course, Member } from "../../model/course.js";
import { nextOpening } from "../../model/pod-names.js";
import { CLASS, type Events } from "../../runtime/events.js";
import type { BoardView } from "./api.js";
import { BOARD } from "./language.js";

/** Changes come in bursts, as when a whole class is reset. */
const GATHER_MS = 250;
const LOOK_AT_CLOCK_MS = 1000;

/** A view for a page, and which events outdate it. */
export interface Feed {
  isOutdatedBy(topic: string): boolean;
  isOutdatedByTime?(): boolean;
  gatherMs?: number;
  view(): Promise<object> | object;
}

export const hasPassed = ({ app }: Course, time: string | undefined): boolean =>
  time !== undefined && time < app.clock().toISOString();

/** Computes again only the rows of those learners whom an event was about. */
export function boardFeed(course: Course, exercise: string, members = (): Member[] => course.members()): Feed {
  const results = new Map<string, RowFacts>();
  let version: string | undefined;
  let opening: string | undefined;
  return {
    isOutdatedBy(topic) {
      if (topic === CLASS) results.clear();
      else results.delete(topic);
      return true;
    },
    isOutdatedByTime: () => hasPassed(course, opening),
    async view(): Promise<BoardView> {
      const assignment = assignmentNamed(course, exercise);
      const { digest, root } = assignment.exercise();
      if (digest !== version) results.clear();
      version = digest;
      opening = nextOpening(course);
      const overview = await overviewOf(assignment, members(), results, BOARD);
      const { title, timezone, single } = assignment.syllabus;
      if (single) return { ...overview, root };
      return { ...overview, root, course: { title, timezone, exercises: assignmentsOf(course).map(columnOf) } };
    },
  };
}

/** Sends the view at once, and again after each change, until the socket closes. A slow reader gets only the newest. */
export function sendChanges(socket: WebSocket, sources: Pick<Events, "subscribe">[], feed: Feed): Promise<void> {
  return new Promise((resolve, reject) => {
    let [outdated, sending] = [true, false];
    const send = async (): Promise<void> => {
      sending = true;
      while (outdated && socket.readyState === socket.OPEN) {
        outdated = false;
        const text = JSON.stringify(await feed.view());
        await new Promise((sent) => socket.send(text, sent));
        await sleep(feed.gatherMs ?? GATHER_MS);
      }
      sending = false;
    };
    const update = (isOutdated: boolean | undefined): void => {
      if (!isOutdated) return;
      outdated = true;
      if (!sending) send().catch(reject);
    };
    for (const source of sources)
      socket.on(
        "close",
        source.subscribe((topic) => update(feed.isOutdatedBy(topic))),
      );
    const timer = feed.isOutdatedByTime && setInterval(() => update(feed.isOutdatedByTime?.()), LOOK_AT_CLOCK_MS);
    socket.on("close", () => clearInterval(timer));
    socket.on("close", () => resolve());
    send().catch(reject);
  });
}
