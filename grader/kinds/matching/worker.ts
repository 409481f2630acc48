import { parentPort, workerData } from "node:worker_threads";
import { runJob } from "./matchers.js";

parentPort?.postMessage(runJob(workerData));
