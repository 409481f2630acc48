// `lab restore` and `lab restart`, as a learner runs them inside their pod.
import { InputError } from "../../common/errors.js";
import { list, sentences, t } from "../../common/language/message.js";
import { inWorkspace } from "../../common/workspace/typed-path.js";
import { restoreFiles } from "../workspace/file-changes.js";
import { restartOwn, restoreOwn } from "../workspace/self-service.js";
import { tell } from "./speaking.js";
import type { InvocationWith } from "./terminal.js";

type Call = InvocationWith<{ snapshot: string; files: string[]; fresh: boolean }>;

/** It does not ask, since the work that it replaces is saved first. */
export async function restore({ attempt, terminal, snapshot = "", files = [] }: Call): Promise<void> {
  const paths = files.map((path) => inWorkspace(attempt.exercise().root, path));
  const kept =
    paths.length > 0 ? await restoreFiles(attempt, snapshot, paths) : (await restoreOwn(attempt, snapshot)).snapshot;
  const what =
    paths.length > 0
      ? t("{paths} {count, plural, one {is} other {are}} back, as in snapshot {snapshot}.", {
          paths: list(paths),
          count: paths.length,
          snapshot,
        })
      : t("Snapshot {snapshot} is back.", { snapshot });
  tell(terminal, sentences(what, kept && t("The work from just before is snapshot {id}.", { id: kept.id })));
}

/** The pod's end takes this command with it, so nobody is there to hear how it went. */
export async function restart({ attempt, terminal, fresh = false }: Call): Promise<void> {
  if (attempt.course.isPersonal)
    throw new InputError(
      t("Only a class's pod can restart itself."),
      t("On the host, run {down} and then {up}.", { down: attempt.pod.command("down"), up: attempt.pod.command("up") }),
    );
  const restarting = restartOwn(attempt, fresh);
  tell(terminal, t("Restarting the pod. Log in again in a moment."));
  await restarting;
}
