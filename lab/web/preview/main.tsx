import "../shared/base.css";
import "./preview.css";
import { ENGLISH } from "../../../common/language/message.js";
import type { MachineList } from "../../server/http/api.js";
import { address } from "../shared/address.js";
import { podUrl, request } from "../shared/http.js";
import { speakPreferred } from "../shared/language.js";
import { start } from "../shared/start.js";
import { speak } from "../shared/words.js";
import { Page } from "./page.js";

const isStaff = location.pathname.startsWith("/board");

if (isStaff) speak(ENGLISH, "board");
else speakPreferred();
start(isStaff ? "instructor" : "learner", async () => {
  const { pod = "", url = "" } = address.value;
  // This also says why, if the pod is not theirs. A browser does not tell why a socket was refused.
  const { machines } = await request<MachineList>("GET", podUrl(pod, "machines"));
  return <Page pod={pod} machines={machines.map(({ name }) => name)} firstUrl={url} isStaff={isStaff} />;
});
