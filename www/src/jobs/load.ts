import { type Remote, wrap } from "comlink";
import { engine, reasonIn } from "../engine/client";
import { NOT_LOADED } from "../shell/lazy";
import type { Tools } from "./tools.worker";

export interface Job<T> {
  call: Remote<T>;
  worker: Worker;
  /** Ends the worker, in the middle of a call if need be. That call never answers. */
  stop: () => void;
}

/** Resolves once the worker has its module. */
export function start<T>(worker: Worker): Promise<Job<T>> {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error(NOT_LOADED));
    const greet = ({ data }: MessageEvent) =>
      data === "ready"
        ? resolve({ call: wrap<T>(worker), worker, stop: () => worker.terminate() })
        : fail();
    worker.addEventListener("error", fail);
    worker.addEventListener("message", greet, { once: true });
  });
}

export const startTools = () =>
  start<Tools>(new Worker(new URL("./tools.worker.ts", import.meta.url), { type: "module" }));

/** Runs one piece of work in a worker of its own, so that the scene plays on meanwhile. */
export async function withTools<T>(work: (tools: Remote<Tools>) => Promise<T>): Promise<T> {
  const { call, stop } = await startTools();
  return work(call).finally(stop);
}

/** The same, for work on the scene on show, which it gets as a token. */
export async function withScene<T>(
  work: (tools: Remote<Tools>, token: string) => Promise<T>,
): Promise<T> {
  const { token } = await engine.copyScene();
  return withTools((tools) => work(tools, token));
}

/** What to tell the user of a job that failed. The scene itself is in another worker, and safe. */
export const messageOf = (error: unknown): string =>
  reasonIn(error) ?? `That failed, through a fault in Sloshbox: ${error}`;
