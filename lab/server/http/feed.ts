import { setTimeout as sleep } from "node:timers/promises";
import type { WebSocket } from "ws";
import type { Classroom } from "../../app/class/classroom.js";
import { type Overview, overviewOf } from "../../app/class/overview.js";
import { CLASS, type Events } from "../../app/events.js";
import type { Learner } from "../../app/learner.js";
import { type Standing, standingOf } from "../../app/standing.js";

/** Changes come in bursts, as when a whole class is reset. */
const GATHER_MS = 250;

/** A view for a page, and which events outdate it. */
export interface Feed {
  isOutdatedBy(topic: string): boolean;
  view(): Promise<object> | object;
}

/** Computes again only the rows of those learners whom an event was about. */
export function boardFeed(classroom: Classroom): Feed {
  const standings = new Map<string, Standing>();
  const standing = (learner: Learner): Standing => {
    const known = standings.get(learner.pod.key) ?? standingOf(learner);
    standings.set(learner.pod.key, known);
    return known;
  };
  let version: string | undefined;
  return {
    isOutdatedBy(topic) {
      if (topic === CLASS) standings.clear();
      else standings.delete(topic);
      return true;
    },
    view(): Promise<Overview> {
      const { digest } = classroom.exercise;
      if (digest !== version) standings.clear();
      version = digest;
      return overviewOf(classroom, standing);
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
        await sleep(GATHER_MS);
      }
      sending = false;
    };
    const hear = (topic: string): void => {
      if (!feed.isOutdatedBy(topic)) return;
      outdated = true;
      if (!sending) send().catch(reject);
    };
    for (const source of sources) socket.on("close", source.subscribe(hear));
    socket.on("close", () => resolve());
    send().catch(reject);
  });
}
