import { parse } from "csv-parse/sync";
import { freePort } from "./ports.js";
import { signIn, webClient } from "./web.js";

/** What a class has with pods or without. Whoever starts its server sets `boardLink`. */
export async function classBasics(lab) {
  const [port, webPort] = [await freePort(), await freePort()];
  const url = `http://127.0.0.1:${webPort}`;
  const room = {
    ...lab,
    port,
    webPort,
    url,
    boardLink: "",
    logins: {},
    stranger: webClient(url),
    async handOut() {
      const rows = parse(await lab.ok("class", "export", "--format", "logins"), { columns: true });
      room.logins = Object.fromEntries(rows.map((row) => [row.id, row]));
    },
    learner: (id) => signIn(url, "learner", room.logins[id].token),
    ta: (id) => signIn(url, "instructor", room.logins[id].token),
    instructor: () => signIn(url, "instructor", room.boardLink.split("#")[1]),
    row: async (id) => (await lab.json("class", "status")).learners.find((learner) => learner.id === id),
    /** In a course: each learner's result for one exercise, by id. */
    async marks(exercise = "logs") {
      const { learners } = await lab.json("class", "status");
      return Object.fromEntries(
        learners.map(({ id, marks }) => [id, marks.find((mark) => mark.exercise === exercise)]),
      );
    },
    history: async (id, ...flags) => (await lab.json("class", "history", id, ...flags)).submissions,
    log: async (...args) => (await lab.json("class", "log", ...args)).entries,
  };
  return room;
}
