import type { Attempt } from "../model/attempt.js";

export type PodStatus = "running" | "stopped" | "interrupted" | "absent";

export async function podStatusOf(attempt: Attempt): Promise<PodStatus> {
  const [{ pod }, record] = [attempt, attempt.findPodRecord()];
  if (!record) return "absent";
  if (record.pending) return "interrupted";
  if (record.carried) return "stopped";
  const found = await pod.find();
  return found ? (found.running ? "running" : "stopped") : "absent";
}
