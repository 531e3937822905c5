import { start } from "../jobs/load";
import { createRunner } from "../jobs/runner";
import type { Saves } from "./saves.worker";

export const PRIVACY = "A save is read in this browser, and never leaves this device.";

const startWorker = () =>
  start<Saves>(new Worker(new URL("./saves.worker.ts", import.meta.url), { type: "module" }));

export const createReader = () => createRunner(startWorker, true);
