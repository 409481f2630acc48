// Bringing a new version's lessons and starter files into a pod of the class.

import { buffer } from "node:stream/consumers";
import { SystemError } from "../../common/errors.js";
import { oneLine, shorten } from "../../common/text.js";
import { writeTar } from "../../common/workspace/archive.js";
import { offPodPart, withOffPod } from "../../common/workspace/off-pod.js";
import { digestOf } from "../../common/workspace/workspace.js";
import { deliveryFor } from "../exercises/delivery.js";
import type { Attempt } from "../model/attempt.js";
import { fileVersion } from "./files.js";
import { readAttempt, recordWork } from "./record.js";

// The learner goes on working, so the pod itself checks once more: it removes a file only if that still has
// the hash that was read, and tar replaces nothing.
const SCRIPT = `
cd "$0"
while [ $# -gt 0 ]; do
  if [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$2  -" ]; then rm -- "$1"; fi
  shift 2
done
tar --extract --skip-old-files --same-permissions --numeric-owner --warning=no-timestamp --file -
`;

export function awaitsDelivery(attempt: Attempt): boolean {
  const { edition, pending, purged } = attempt.findPodRecord() ?? {};
  if (attempt.course.isPersonal || !edition || pending || purged) return false;
  return edition !== attempt.assignment.exercise().digest;
}

/** Call with the pod locked. A stopped pod is left for its next start. */
export async function deliver(attempt: Attempt): Promise<void> {
  if (!awaitsDelivery(attempt) || !(await attempt.podState()).running) return;
  const { pod, assignment, id } = attempt;
  const [before, { root, scaffold }] = [attempt.exercise(attempt.podRecord().edition), attempt.exercise()];
  const edition = assignment.exercise().digest;
  const found = await readAttempt(attempt);
  const { removed, added, result } = deliveryFor(found.workspace, before.scaffold, scaffold);
  if (removed.size + added.size > 0) {
    // First, since the delivery hides when the learner last changed the work.
    const { reading, workspace } = await recordWork(attempt, found, "upgrade");
    const outdated = [...removed].flatMap(([path, { data }]) => [path, fileVersion(data)]);
    const input = await buffer(writeTar(added));
    const { exitCode, stderr } = await pod.run(["sh", "-ec", SCRIPT, root, ...outdated], input);
    if (exitCode !== 0)
      throw new SystemError(
        `The pod did not take the edited lessons: ${shorten(oneLine(stderr), 200) || "the stream was dropped"}.`,
        "`lab show` has them. A reset brings them to the workspace too.",
      );
    const digest = digestOf(withOffPod(result, offPodPart(workspace)));
    const podDigest = reading.podDigest && digestOf(result);
    assignment.ledger.addReading(id, { ...reading, digest, podDigest, by: "delivery" });
  }
  attempt.updatePod({ edition });
}
