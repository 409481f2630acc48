import { t } from "../../common/language/message.js";
import { lowerOwnHand, ownHand, raiseHand } from "../people/hands.js";
import { tell } from "./speaking.js";
import type { InvocationWith } from "./terminal.js";

type Options = { text: string; lower: boolean };

export async function hand({ attempt, terminal, text = "", lower }: InvocationWith<Options>): Promise<void> {
  if (lower) lowerOwnHand(attempt);
  else raiseHand(attempt, text);
  const raised = ownHand(attempt);
  const lines = raised
    ? [
        t("Your hand is up, and you are number {place} in the queue.", { place: raised.place }),
        t("While it is up, a TA may type in the terminal on your page."),
        t("`lab hand` shows your place again, and `lab hand --lower` takes it down."),
      ]
    : [t("Your hand is down.")];
  for (const line of lines) tell(terminal, line);
}
