import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { BoardView } from "../../server/http/api.js";
import type { Outcomes } from "./outcomes.js";

/** What every part of the board knows. */
interface Board {
  isInstructor: boolean;
  /** A course's. Without it, times are in the browser's zone. */
  zone?: string;
  outcomes: Outcomes;
  /** Of the chosen exercise, once it has arrived. */
  overview?: BoardView;
}

export const BoardContext = createContext<Board | undefined>(undefined);

export const useBoard = () => useContext(BoardContext) as Board;

/** For a part that is shown only while there is one. */
export const useOverview = () => useBoard().overview as BoardView;

/** What a tab of a learner's details shows. `revision` changes whenever that may have. */
export interface PodSource {
  id: string;
  revision: unknown;
}
