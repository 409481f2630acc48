import { listedUpTo } from "../../common/text.js";
import { describeSize } from "../../common/workspace/limits.js";
import { shownName } from "../../common/workspace/names.js";
import type { SkippedFolder } from "../../common/workspace/skipped.js";
import { isNotable } from "../engines/prune.js";
import { describeLeftOut, describeUnread } from "../pods/left-out.js";
import type { Losses, Saved } from "../workspace/save.js";

/** Empty if there is none to speak of. */
export function nameFolders(folders: SkippedFolder[]): string {
  const names = folders.filter(isNotable).map(({ path, bytes }) => `${shownName(path)}/ (${describeSize(bytes)})`);
  return listedUpTo(names);
}

const deletedIn = ({ skipped, kept = [] }: Losses): SkippedFolder[] =>
  skipped.filter(({ path }) => !kept.includes(path));

export const losesAnything = (losses: Losses): boolean =>
  losses.leftOut.length > 0 || losses.unread !== undefined || deletedIn(losses).some(isNotable);

export function describeLosses(losses: Losses, tense: "will" | "did"): string[] {
  const { leftOut, skipped, kept = [] } = losses;
  const [deleted, staying] = [deletedIn(losses), skipped.filter(({ path }) => kept.includes(path))].map(nameFolders);
  return [
    leftOut.length > 0 && describeLeftOut(leftOut, tense),
    ...(losses.unread ?? []).map(describeUnread),
    deleted &&
      `${tense === "will" ? "To be deleted" : "Deleted"} and not saved, as a tool can make it again: ${deleted}.`,
    staying && `Not saved, but left in place: ${staying}.`,
  ].flatMap((sentence) => sentence || []);
}

export function describeSaved(saved: Saved, work = "The work"): string {
  const kept = saved.snapshot ? `${work} is saved as snapshot ${saved.snapshot.id}.` : "There was no work to save.";
  return [kept, ...describeLosses(saved, "did")].join(" ");
}
