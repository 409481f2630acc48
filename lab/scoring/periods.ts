import { type Adjustment, latestOf, type Period } from "./records.js";
import { daysLater } from "./times.js";

export const MAX_LATE_DAYS = 366;

/** Times are ISO instants. */
export interface Dates {
  due?: string;
  late?: { percentPerDay: number; until?: string };
}

/** Counting days in a time zone is slow, and a whole class has the same few due times. */
const periodsByDates = new Map<string, Period[]>();

/** The time until `due`, and then each day late. Work after the last period earns nothing. */
export function periodsOf({ due, late }: Dates, zone: string): Period[] {
  const key = JSON.stringify([due, late, zone]);
  const periods = periodsByDates.get(key) ?? [{ end: due, share: 1 }];
  if (!due || !late || periodsByDates.has(key)) return periods;
  const { percentPerDay, until } = late;
  let end = due;
  for (let day = 1; day <= MAX_LATE_DAYS && day * percentPerDay < 100 && (!until || end < until); day++) {
    end = daysLater(due, day, zone);
    periods.push({ end: until && until < end ? until : end, share: (100 - day * percentPerDay) / 100 });
  }
  periodsByDates.set(key, periods);
  return periods;
}

export const periodAt = (periods: Period[], time: string): Period | undefined =>
  periods.find(({ end }) => end === undefined || time <= end);

export const shareAt = (periods: Period[], time: string): number => periodAt(periods, time)?.share ?? 0;

/** An extension never makes a learner's time shorter than the class's. */
export function ownDue({ due }: Dates, adjustments: Adjustment[]): string | undefined {
  const extended = latestOf(adjustments, "extension")?.due;
  return due && extended && extended > due ? extended : due;
}

/**
 * An extension adds deadlines and keeps the earlier ones, at their new worth. Otherwise, where the last work counts,
 * it would drop the work that was in on time.
 */
export function ownPeriods(dates: Dates, zone: string, adjustments: Adjustment[]): Period[] {
  const due = ownDue(dates, adjustments);
  const periods = periodsOf({ ...dates, due }, zone);
  if (!due || due === dates.due) return periods;
  const extensions = adjustments.flatMap((each) => (each.kind === "extension" ? [each.due] : []));
  const dues = [dates.due, ...extensions.slice(extensions.lastIndexOf(null) + 1)];
  const ends = dues.flatMap((each) =>
    each && each <= due ? periodsOf({ ...dates, due: each }, zone).map(({ end }) => end as string) : [],
  );
  return [...new Set(ends)].sort().map((end) => ({ end, share: shareAt(periods, end) }));
}
