import { start } from "./load";
import type { Publisher } from "./publish.worker";

export const startPublisher = () =>
  start<Publisher>(new Worker(new URL("./publish.worker.ts", import.meta.url), { type: "module" }));
