import { type Text, t } from "../../common/language/message.js";
import type { Pod } from "./pod.js";

/** The fix for a pod that runs the image of another version of lab. */
export function howToUpgrade(pod: Pod): Text {
  return t(
    "Run {command} on the host: it upgrades the pod, and keeps the workspace. In a class, tell your instructor.",
    {
      command: pod.adopted ? "`docker compose up --detach --build`" : pod.command("up"),
    },
  );
}
