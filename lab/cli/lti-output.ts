import { isLoopback } from "../../common/loopback.js";
import { shellWord } from "../../common/shell-word.js";
import { counted, oneLine } from "../../common/text.js";
import { countUnsent } from "../lti/scores.js";
import { toolUrls } from "../lti/tool.js";
import type { Course } from "../model/course.js";
import type { Platform } from "../store/platforms.js";
import { table } from "../terminal/table.js";
import type { Cli } from "./cli.js";

export function describeTool(course: Course): string {
  const { launch, login, jwks, canvas } = toolUrls(course.settings().address.url);
  const rows = [
    ["  Tool, redirect and deep linking URL", launch],
    ["  Login initiation URL", login],
    ["  Public key set URL", jwks],
    ["  All of it, for Canvas's “Enter URL”", canvas],
  ];
  return `Enter these in the LMS:\n\n${table(rows)}\nTurn on deep linking, grades with column management, and Names and Roles, and share names and email addresses.\n`;
}

/** The addresses are those of the server as it last ran. */
export function warnIfLocal(cli: Cli, course: Course): void {
  const { url } = course.settings().address;
  if (isLoopback(new URL(url).hostname))
    cli.progress.step(
      `Only an LMS on this machine can reach ${url}. For another, first run \`lab class serve\` with its https address.`,
    );
}

/** Which course gets in, or how to approve one. */
export function describeBinding({
  clientId,
  course,
  requests = [],
}: Pick<Platform, "clientId" | "course" | "requests">): string {
  if (course) return `Only launches from the course ${oneLine(course.id)} get in.\n`;
  const command = (id: string): string => `lab class lti bind ${shellWord(clientId)} --context ${id}`;
  if (requests.length === 0)
    return `No course gets in yet. Open lab from yours, and then approve it on the board, or with \`${command("ID")}\`.\n`;
  const waiting = requests.map(
    ({ id, title, teacher }) =>
      `  ${title || "A course"}, opened by ${teacher}\n    ${command(shellWord(oneLine(id)))}\n`,
  );
  return `No course gets in yet. Approve only your own, since its teachers get the whole board:\n${waiting.join("")}`;
}

export const COURSE_LEFT = `Whoever came by a launch is signed out. Logins that they exported or issued have ended, and no join link is open.\n`;

/** Before the platform's course is left. */
export async function confirmUnsent(cli: Cli, course: Course, platform: Platform): Promise<void> {
  const count = await countUnsent(course, platform);
  if (count > 0)
    await cli.confirm(`${platform.issuer} lacks ${counted(count, "score")}, which it would never get. Go on?`);
}
