import { stripVTControlCharacters } from "node:util";
import type Docker from "dockerode";
import { messageOf, SystemError } from "../../../common/errors.js";
import type { Progress } from "../../../common/progress.js";
import { oneLine } from "../../../common/text.js";

const SHOWN_LINES = 10;

interface Message {
  stream?: string;
  status?: string;
  error?: string;
}

/** Shows a build or an import as it goes. `purpose` completes "Could not". */
export async function followJob(
  docker: Docker,
  output: NodeJS.ReadableStream,
  progress: Progress,
  purpose: string,
  stepFix = "Check that Debian's packages can be reached and that each named package exists, then try again.",
): Promise<void> {
  const lines: string[] = [];
  const show = ({ stream, status }: Message): void => {
    for (const line of stripVTControlCharacters(stream ?? status ?? "")
      .split("\n")
      .map(oneLine)
      .filter(Boolean)) {
      lines.push(line);
      if (/^Step \d+\/\d+ : (FROM|RUN|COPY)/i.test(line)) progress.step(`  ${line.slice(0, 74)}`);
      else progress.detail(line);
    }
  };
  const failure = await new Promise<unknown>((resolve) => {
    const finish = (error: unknown, messages: Message[]): void =>
      resolve(error ?? messages.find((each) => each.error)?.error);
    docker.modem.followProgress(output, finish, show);
  });
  if (failure === undefined) return;
  const unpulled = !lines.some((line) => line.includes("RUN"));
  const fix = unpulled
    ? "Check the engine's access to its registry, and `docker login`. Or name another copy of Debian 13 in LAB_BASE_IMAGE, or make one without a registry: `lab setup --bootstrap`."
    : stepFix;
  const shown = [...lines.slice(-SHOWN_LINES), messageOf(failure)].join("\n");
  throw new SystemError(`Could not ${purpose}:\n${shown}`, fix, { cause: failure });
}
