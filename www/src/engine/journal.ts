/** The actions that autosave has not yet seen the result of. They outlive a sudden reload. */
import { signal } from "@preact/signals";
import type { Action } from "./messages";

/** How many actions have been sent to the worker. */
export const actionsSent = signal(0);
/** How many of them it has done or refused. */
export const actionsAnswered = signal(0);

let entries: { action: Action; playingAt: number | undefined }[] = [];

/** `playingAt` is the tick on show, if the scene is playing: the ticks of play are no actions. */
export function record(action: Action, playingAt: number | undefined): void {
  entries.push({ action, playingAt });
  actionsSent.value += 1;
}

/** Forgets the first so many of all actions. */
export function forgetUpTo(actionsDone: number): void {
  entries = entries.slice(entries.length - (actionsSent.peek() - actionsDone));
}

export const unsavedActions = (): Action[] =>
  entries.flatMap(({ action, playingAt }) =>
    playingAt === undefined
      ? [action]
      : [{ kind: "command", command: { seek: playingAt } }, action],
  );
