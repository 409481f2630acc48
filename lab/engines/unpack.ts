import { buffer } from "node:stream/consumers";
import { SystemError } from "../../common/errors.js";
import { oneLine, shorten } from "../../common/text.js";
import { writeTar } from "../../common/workspace/archive.js";
import { encodeName } from "../../common/workspace/names.js";
import type { Workspace } from "../../common/workspace/workspace.js";
import { capture } from "./capture.js";
import type { Engine, PodAddress } from "./engine.js";
import { pruning } from "./prune.js";

// Its input is $1 bytes that list the new folders, and then the tar.
// A folder that is both old and new is listed twice and stays, because a shell may stand in it.
// rm complains of a path that is too long even when its parent is already gone.
// --absolute-names makes tar create each link at once; the names themselves are all relative.
// The other arguments keep find out of the folders that stay as they are.
const SCRIPT = `
export LC_ALL=C
cd "$0"
length=$1; shift
find . "$@" -o ! -type d -print0 | xargs -0r rm -f 2>/dev/null || true
{ head -c "$length"; find . "$@" -o -type d -print0; } | sort -z | uniq -zu | xargs -0r rm -rf 2>/dev/null || true
tar --extract --same-permissions --numeric-owner --absolute-names --warning=no-timestamp --file -
`;

/** Replaces a running pod's workspace with the pod's own tar, which takes every name, link and mode. */
export async function unpack(
  engine: Engine,
  { id, root }: PodAddress,
  workspace: Workspace,
  kept: string[] = [],
): Promise<void> {
  const folders = [...workspace.keys()].filter((path) => path !== "." && workspace.get(path)?.type === "directory");
  const list = encodeName(`.\0${folders.map((path) => `./${path}\0`).join("")}`);
  const input = Buffer.concat([list, await buffer(writeTar(workspace))]);
  const command = ["sh", "-ec", SCRIPT, root, String(list.length), ...pruning(kept)];
  const { exitCode, stderr } = await capture(engine, id, command, input);
  if (exitCode === 0) return;
  throw new SystemError(
    `The workspace could not be written: ${shorten(oneLine(stderr), 200) || "the stream was dropped"}.`,
    "Run `lab up` to try again.",
  );
}
