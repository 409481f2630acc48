import { shorten } from "../../../common/text.js";
import { logForPod } from "../../people/audit.js";
import { answer } from "../../terminal/answer.js";
import type { Cli } from "../cli.js";
import { hostInvocation } from "../invocation.js";

export async function run(
  cli: Cli,
  step: string,
  words: string[],
  { question }: { question?: string },
): Promise<number> {
  const invocation = await hostInvocation(cli, step);
  return logForPod(invocation.attempt, { action: "answer", detail: `step ${shorten(step, 20)}` }, () =>
    answer({ ...invocation, text: words.join(" "), question }),
  );
}
