/** What the user can do to the scene. Refused input changes nothing. */
import { clearProblems, complain, followScene, notify } from "../shell/notices";
import { engine, refusalOf } from "./client";
import { actionsAnswered, record } from "./journal";
import type { Action, Open, Outcome } from "./messages";
import { refresh } from "./pump";
import { controls, details, map, playing, selection, status, tick, when } from "./state";
import type { Area, Command, Edit, Spot, Suggestion } from "./types";

/** Resolves to the reason for a refusal, for a field to show beside itself. */
export type Attempt = Promise<string | undefined>;

function tell({ notices }: Outcome): void {
  for (const notice of notices) notify(notice);
}

const MISSES_LATER_EDITS =
  "That changed the start. What was drawn at later ticks stays as it was; choose Now to change that.";

/** Whether it was aimed at tiles on show, some of which are no part of the start that it changes. */
function missesLaterEdits(action: Action): boolean {
  const isAimed =
    action.kind === "edit"
      ? ["paint", "paste", "mirror"].some((kind) => kind in action.edit)
      : action.kind === "moveSelection" || action.kind === "paintSelection";
  const [first] = details.peek()?.markers ?? [];
  return (
    isAimed &&
    "when" in action &&
    action.when === "start" &&
    first !== undefined &&
    first.tick <= tick.peek()
  );
}

/** The one way to the scene. The action is sent at once, so it acts in the order of the calls. */
export async function act(action: Action, onDone = tell): Attempt {
  const done = engine.act(action);
  record(action, playing.peek() ? status.peek()?.goal : undefined);
  try {
    const outcome = await done;
    followScene(outcome.scene);
    onDone(outcome);
    if (missesLaterEdits(action)) notify(MISSES_LATER_EDITS);
    return undefined;
  } catch (error) {
    return refusalOf(error);
  } finally {
    actionsAnswered.value += 1;
    refresh();
  }
}

/** For actions with no field of their own. Says whether the action was accepted. */
export async function orComplain(action: Attempt): Promise<boolean> {
  const refusal = await action;
  if (refusal) complain(refusal);
  return refusal === undefined;
}

export const send = (command: Command): Attempt => act({ kind: "command", command });

export const edit = (change: Edit, joinsLast = false): Attempt =>
  act({ kind: "edit", edit: change, when: when.peek(), joinsLast });

export const paint = (rectangle: Area, token: string): Attempt =>
  edit({ paint: { shape: { rectangle }, with: token } });

/** A suggestion without a key is a token to paint. */
export const follow = ({ key, value }: Suggestion) =>
  orComplain(key ? setSetting(key, value) : paint(map.peek(), value));

/** A field commits what it holds when it is left. */
export function finishTyping(): void {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && field.type === "text") field.blur();
}

/** Before another scene may take this one's place. */
function finishWithScene(): void {
  finishTyping();
  pause();
  clearProblems();
}

export const travel = (way: "undo" | "redo"): Attempt => act({ kind: way });

const UNDO = { label: "Undo", run: () => travel("undo") };

export async function setSetting(key: string, value: string, joinsLast = false): Attempt {
  const { settings = [], substances = [] } = controls.peek() ?? {};
  const ids = [settings.find((setting) => setting.key === key)?.value, value];
  const [old, chosen] = ids.map((id) => substances.find((substance) => substance.id === id)?.name);
  const isPresent = (name: string | undefined) =>
    status.peek()?.ledger.accounts.some((account) => account.name === name);
  const merges = old !== chosen && isPresent(old) && isPresent(chosen);
  const refusal = await edit({ set: { key, value } }, joinsLast);
  if (merges && !refusal)
    notify(`The scene already held ${chosen}; its ${old} is now one with that.`, UNDO);
  return refusal;
}

type Sides = Partial<Record<"left" | "right" | "bottom" | "top", number>>;

export async function tryResize(sides: Sides): Attempt {
  const refusal = await edit({ resize: { left: 0, right: 0, bottom: 0, top: 0, ...sides } });
  if (!refusal && tick.peek() > 0 && Object.values(sides).some((tiles) => tiles < 0)) {
    notify(
      `Those tiles are gone from the start, with all they held; tick ${tick.peek()} is worked out again.`,
      UNDO,
    );
  }
  return refusal;
}

export const resize = (sides: Sides) => orComplain(tryResize(sides));

export const typeInto = (spot: Spot, text: string): Attempt =>
  act({ kind: "typeInto", spot, text, when: when.peek() });

export function select(area: Area | undefined): void {
  selection.value = area;
  void send({ select: area });
}

export function step(ticks: number): void {
  pause();
  void act({ kind: "step", ticks });
}

export function seek(goal: number): void {
  pause();
  void orComplain(send({ seek: goal }));
}

export function seekTyped(text: string): Attempt {
  pause();
  return act({ kind: "seekTyped", text });
}

/** A day in ONI. */
export const SECONDS_A_CYCLE = 600;

export const runCycles = (cycles: number): void =>
  seek(tick.peek() + cycles * SECONDS_A_CYCLE * (details.peek()?.ticksPerSecond ?? 0));

export function runUntilStill(): void {
  pause();
  void send("runUntilStill");
}

export function pause(): void {
  if (playing.peek()) void send("stop");
  playing.value = false;
}

/** Gives up on the tick being headed for, ahead of any action that is waiting for it. */
export function interrupt(): void {
  void engine.interrupt().then(refresh, refusalOf);
}

export function togglePlay(): void {
  if (playing.peek()) pause();
  else playing.value = true;
}

/** Names a new piece of work. */
export const newWork = (): string => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

type OpenOptions = Partial<Omit<Open, "kind" | "source">>;

/** Opens a scenario, a link, a token or `scene:NAME`. Undo brings the last scene back. */
export const open = (source: string, options?: OpenOptions): Promise<boolean> =>
  orComplain(tryOpen(source, options));

export function tryOpen(source: Open["source"], options?: OpenOptions, onDone = tell): Attempt {
  finishWithScene();
  return act({ kind: "open", source, work: newWork(), ...options }, onDone);
}

/** Runs the drawing under another model. Undo brings it back as it was. */
export function switchModel(model: string): void {
  finishWithScene();
  void orComplain(act({ kind: "switchModel", model, work: newWork() }));
}

export function cutOut(): void {
  finishWithScene();
  void orComplain(act({ kind: "cutOut", work: newWork() }));
}
