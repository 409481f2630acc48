// The pod itself checks its shell's start-up files, in images/pod/login.sh, so that every way in tells the same.

import { SystemError } from "../../common/errors.js";
import { sentences, t } from "../../common/language/message.js";
import { oneLine, shorten } from "../../common/text.js";
import type { Attempt } from "../model/attempt.js";
import type { Pod } from "../pods/pod.js";
import { inOwnWords } from "./notice.js";

const LOGIN = "/opt/lab/pod/login.sh";

function withoutLogin(pod: Pod): SystemError {
  return new SystemError(
    t("The pod has no {file}: it is from an older version of lab, or that file was deleted.", { file: LOGIN }),
    sentences(
      pod.howToUpgrade(),
      t("If the file was deleted, {command} saves your work and gives you a new pod.", {
        command: pod.command("reset"),
      }),
    ),
  );
}

/** What `lab shell` runs. The pod reports a missing script itself, which saves an exec before every shell. */
export function shellCommand(attempt: Attempt): string[] {
  const { wording, exitCode } = withoutLogin(attempt.pod);
  const script = `[ -x ${LOGIN} ] && exec ${LOGIN} --bash; printf 'lab: %s\\n%s\\n' "$0" "$1" >&2; exit ${exitCode}`;
  return ["sh", "-c", script, inOwnWords(attempt, wording.cause), inOwnWords(attempt, wording.fix)];
}

/** For a running pod. */
export async function examineStartupFiles(pod: Pod): Promise<string> {
  if ((await pod.run(["sh", "-c", `[ -x ${LOGIN} ]`])).exitCode === 1) throw withoutLogin(pod);
  const { exitCode, stdout, stderr } = await pod.run(["sh", "-c", `exec ${LOGIN} --check`]);
  const said = shorten(oneLine(stdout || stderr), 1000);
  if (exitCode === 0) return said || "its start-up files work";
  throw new SystemError(
    said || "The start-up files cannot be checked.",
    `${pod.command("shell")} lets you in to fix it.`,
  );
}
