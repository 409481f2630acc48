import { App } from "../app/app.js";
import type { Learner } from "../app/learner.js";
import { openLearner } from "../app/open-learner.js";
import type { PodOptions } from "./options.js";

export const app = new App();

export const learnerFor = ({ pod }: PodOptions): Promise<Learner> => openLearner(app, pod);
