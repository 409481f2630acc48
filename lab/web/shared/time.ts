import { signal } from "@preact/signals";
import { t } from "./words.js";

const CLOCK_TICK_MS = 20_000;

/** The browser's time, closely enough for showing minutes. */
export const now = signal(Date.now());
setInterval(() => {
  now.value = Date.now();
}, CLOCK_TICK_MS);

export function durationOf(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return t("<1 min");
  if (minutes < 60) return t("{minutes} min", { minutes });
  return minutes < 48 * 60
    ? t("{hours} h {minutes} min", { hours: Math.floor(minutes / 60), minutes: minutes % 60 })
    : t("{days} days", { days: Math.floor(minutes / 1440) });
}

/** In a course's zone, as its file writes times, which is also Sweden's way. With no zone, in the browser's. */
export function timeIn(zone: string | undefined, instant: string, timeStyle: "short" | "medium" = "short"): string {
  const time = new Date(instant);
  return zone
    ? time.toLocaleString("sv", { timeZone: zone, dateStyle: "short", timeStyle })
    : time.toLocaleString(document.documentElement.lang === "en" ? undefined : document.documentElement.lang);
}
