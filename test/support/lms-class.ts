import { eventually } from "./eventually.js";
import { launcher } from "./launch.js";
import { newLms } from "./lms.js";

/** An LMS for this class, whose course has these people and an instructor, `teacher`. It is not registered yet. */
export async function lmsFor(room, people) {
  const lms = await newLms(room.url);
  lms.people = { teacher: { role: "instructor", name: "Instructor" }, ...people };
  const browser = launcher(room.url, lms);
  const platform = async () => (await room.json("class", "lti", "list")).platforms[0];
  return {
    room,
    lms,
    ...browser,
    platform,
    register: (...flags) => room.ok("class", "lti", "add", ...lms.flags, ...flags),
    /** An instructor's launch has the members read. */
    async sync() {
      const outcome = async () => {
        const { readAt, problem } = (await platform()).roster ?? {};
        return `${readAt} ${problem}`;
      };
      const before = await outcome();
      await browser.launch("teacher");
      await eventually(outcome).not.toBe(before);
    },
  };
}

/** As `lmsFor`, registered, and with its members read. */
export async function syncedLmsFor(room, people) {
  const linked = await lmsFor(room, people);
  await linked.register("--context", "42");
  await linked.sync();
  return linked;
}

export const learnersNamed = (...names) =>
  Object.fromEntries(names.map((username) => [username, { role: "learner", name: username, username }]));
