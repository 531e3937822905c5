import { signal } from "@preact/signals";
import { wrap } from "comlink";
import { MODELS } from "../shell/models";
import { opening } from "./state";
import type { Sloshbox } from "./types";
import type { Engine } from "./worker";

const early = globalThis.earlyStart;
const worker =
  early?.worker ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
export const engine = wrap<Engine>(worker);

/** The model that the first scene seems to need. */
export const firstModel = early?.model ?? Promise.resolve(MODELS[0].id);

/** Why the engine can go no further, once it cannot. */
export const crash = signal<string | undefined>(undefined);

function reportFailure({ message }: ErrorEvent): void {
  crash.value = message || "The simulation could not be loaded.";
}

worker.addEventListener("error", reportFailure);
void early?.failure.then(reportFailure);

/** A module's methods, as the page calls them. */
export type Questions<Module> = {
  [Name in keyof Module]: Module[Name] extends (...given: infer Given) => infer Answer
    ? (...given: Given) => Promise<Answer | undefined>
    : never;
};

/** Questions about the scene on show. Once another has taken its place, they get no answer. */
export const box = new Proxy({} as Questions<Sloshbox>, {
  get:
    (_, method: string) =>
    (...given: unknown[]) =>
      engine.ask(opening.peek(), method, given),
});

/** Refused input is a plain `Error`, whose message is for the user. Anything else is our fault. */
export function reasonIn(error: unknown): string | undefined {
  if (!(error instanceof Error && error.name === "Error")) return undefined;
  return error.message.charAt(0).toUpperCase() + error.message.slice(1);
}

/** As `reasonIn`, for the engine, which cannot go on after a fault. */
export function refusalOf(error: unknown): string | undefined {
  const reason = reasonIn(error);
  if (!reason) crash.value ??= String(error);
  return reason;
}
