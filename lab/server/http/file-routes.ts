// A pod's files, as they are and in its snapshots.

import type { Context } from "hono";
import { z } from "zod";
import { t } from "../../../common/language/message.js";
import type { Attempt } from "../../model/attempt.js";
import { makeFolder, move, remove, restoreFiles, saveTextFile, upload } from "../../workspace/file-changes.js";
import { download, listFiles, noSuchFile, readTextFile } from "../../workspace/files.js";
import { listFolders, machineWith, readMachineFile } from "../../workspace/machine-files.js";
import { restoreOwn } from "../../workspace/self-service.js";
import type { FileList, FileView, Replaced } from "./api.js";
import { bodyOf, fileToSave, type Routes } from "./body.js";
import { HttpError } from "./refusal.js";

type Finder = (context: Context) => Promise<Attempt>;

/** `withPod` makes the pod at its first use, and `awake` also starts it. */
export function addFileRoutes(routes: Routes, withPod: Finder, awake: Finder): void {
  const pathIn = (context: Context): string => context.req.query("path") ?? "";
  const snapshotIn = (context: Context): string | undefined => context.req.query("snapshot");

  routes.get("/:id/files", async (context) => {
    const [attempt, folders = []] = [await withPod(context), context.req.queries("folder")];
    const machine = folders.length > 0 && attempt.exercise().login;
    return context.json<FileList>(
      machine ? await listFolders(attempt, machine, folders) : { files: await listFiles(attempt, snapshotIn(context)) },
    );
  });
  routes.get("/:id/file", async (context) => {
    const [attempt, path, snapshot] = [await withPod(context), pathIn(context), snapshotIn(context)];
    const machine = snapshot === undefined && machineWith(attempt, path);
    const file = await (machine ? readMachineFile(attempt, machine, path) : readTextFile(attempt, path, snapshot));
    if (!file) throw new HttpError(404, ...noSuchFile(path));
    return context.json<FileView>(file);
  });
  routes.get("/:id/download", async (context) => {
    const { name, content } = await download(await withPod(context), pathIn(context), snapshotIn(context));
    const encoded = [...Buffer.from(name)].map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
    return fileToSave(context, content, `filename*=UTF-8''${encoded}`);
  });

  routes.put("/:id/file", async (context) => {
    const file = await bodyOf(context, {
      text: z.string(),
      version: z.hex().max(64).nullable(),
      overwrites: z.boolean().optional(),
    });
    const path = pathIn(context);
    const saved = await saveTextFile(await awake(context), path, file);
    if (saved) return context.json<FileView>(saved);
    throw new HttpError(
      409,
      path.startsWith("/")
        ? t("{path} has changed on the machine since you opened it.", { path })
        : t("{path} has changed in the pod since you opened it.", { path }),
      t("Load that version, or overwrite it with yours."),
    );
  });
  routes.put("/:id/upload", async (context) => {
    const data = Buffer.from(await context.req.arrayBuffer());
    await upload(await awake(context), pathIn(context), data, context.req.query("replace") === "true");
    return context.json({});
  });
  routes.post("/:id/folder", async (context) => {
    await makeFolder(await awake(context), (await bodyOf(context, { path: z.string() })).path);
    return context.json({});
  });
  routes.post("/:id/move", async (context) => {
    const { from, to } = await bodyOf(context, { from: z.string(), to: z.string() });
    await move(await awake(context), from, to);
    return context.json({});
  });
  routes.delete("/:id/file", async (context) =>
    context.json<Replaced>({ snapshot: (await remove(await awake(context), pathIn(context)))?.id }),
  );

  routes.post("/:id/restore", async (context) => {
    const { snapshot, path } = await bodyOf(context, { snapshot: z.string().max(20), path: z.string().optional() });
    const attempt = await awake(context);
    const kept =
      path === undefined
        ? (await restoreOwn(attempt, snapshot)).snapshot
        : await restoreFiles(attempt, snapshot, [path]);
    return context.json<Replaced>({ snapshot: kept?.id });
  });
}
