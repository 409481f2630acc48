import { type Backup, takeBackup } from "../../backup/backup.js";
import type { Course } from "../../model/course.js";
import { log, logFailure } from "../log.js";
import { fileToSave, type Routes } from "./body.js";
import { HttpError } from "./refusal.js";
import { staffBodyOf } from "./staff.js";

const KEPT_MS = 600_000;

/** `POST /api/class/backup {reason?}` takes one. `GET /api/class/backup/ID` then gives its file, once. */
export type BackupView = Pick<Backup, "id" | "learners" | "pods" | "omissions">;

const discard = (backup: Backup): Promise<void> => backup.discard().catch((error) => logFailure("backup", error));

export function addBackupRoutes(routes: Routes, course: Course): void {
  const waiting = new Map<string, Backup>();
  let isBusy = false;

  routes.post("/", async (context) => {
    const { actor } = await staffBodyOf(context, {});
    if (isBusy) throw new HttpError(409, "A backup is being taken already.", "Wait for it to finish.");
    isBusy = true;
    const backup = await takeBackup({ course }, actor).finally(() => {
      isBusy = false;
    });
    const { id, learners, pods, omissions } = backup;
    for (const { name, text } of omissions) log(`${name}: backup: ${text}`);
    waiting.set(id, backup);
    setTimeout(() => waiting.delete(id) && discard(backup), KEPT_MS).unref();
    return context.json<BackupView>({ id, learners, pods, omissions });
  });

  // The browser fetches this by itself, and so writes it to disk as it comes.
  routes.get("/:id", (context) => {
    const backup = waiting.get(context.req.param("id"));
    if (!backup) throw new HttpError(404, "That backup was fetched already, or waited too long.", "Take a new one.");
    waiting.delete(backup.id);
    const content = backup.content().on("close", () => discard(backup));
    return fileToSave(context, content, `filename="class-${backup.takenAt.slice(0, 10)}.backup"`);
  });
}
