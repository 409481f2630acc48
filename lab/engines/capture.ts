import { text } from "node:stream/consumers";
import { SystemError } from "../../common/errors.js";
import type { Engine } from "./engine.js";

const DEADLINE_MS = 60_000;
const MAX_OUTPUT_BYTES = 1 << 20;
// A stream that is closed while input is on its way is reset, which can lose the output and the exit code.
const THEN_READ_THE_REST = '"$@"; status=$?; cat >/dev/null; exit $status';

/** Runs a short command in a pod. The pod is the learner's, so time and output are bounded. */
export async function capture(
  engine: Engine,
  id: string,
  command: string[],
  input?: Buffer,
  deadlineMs = DEADLINE_MS,
  maxBytes = MAX_OUTPUT_BYTES,
): Promise<{ exitCode: number; stdout: string; stderr: string }> {
  const child = await engine.exec(id, input ? ["sh", "-c", THEN_READ_THE_REST, "lab", ...command] : command);
  let refusal: string | undefined;
  const refuse = (reason: string): void => {
    refusal = reason;
    child.disconnect();
  };
  const timer = setTimeout(refuse, deadlineMs, "did not end");
  let bytes = 0;
  async function* counted(stream: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    for await (const chunk of stream) {
      bytes += chunk.length;
      if (bytes > maxBytes) refuse("printed without end");
      yield chunk;
    }
  }
  child.stdin.end(input);
  const results = Promise.all([text(counted(child.stdout)), text(counted(child.stderr)), child.exitCode]);
  const [stdout, stderr, exitCode] = await results.finally(() => clearTimeout(timer));
  if (refusal)
    throw new SystemError(
      `\`${command[0]}\` ${refusal} in the pod.`,
      "`lab reset` saves your work and gives you a new pod.",
    );
  return { exitCode, stdout, stderr };
}
