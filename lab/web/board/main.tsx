import "../shared/base.css";
import "./board.css";
import { ENGLISH } from "../../../common/language/message.js";
import { go } from "../shared/address.js";
import { isRefused, request } from "../shared/http.js";
import { start } from "../shared/start.js";
import { speak } from "../shared/words.js";
import { Page } from "./page.js";

/** A browser does not tell why a socket was refused, so the name in the address is tried first. */
function exists(exercise: string): Promise<boolean> {
  return request("GET", `/api/session/instructor?${new URLSearchParams({ exercise })}`).then(
    () => true,
    (error) => !isRefused(error, 400),
  );
}

speak(ENGLISH, "board");
start("instructor", async (session) => {
  const asked = new URLSearchParams(location.search).get("exercise")?.toLowerCase();
  const unknown = asked !== undefined && !(await exists(asked)) ? asked : undefined;
  const exercise = unknown === undefined && asked ? asked : session.exercise?.name;
  // In the address, so that the board stays on it when another becomes the one due first.
  go({ exercise: session.isCourse ? exercise : undefined }, "replaceState");
  return <Page session={session} unknown={unknown} />;
});
