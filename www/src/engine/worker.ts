/** Runs the simulation off the page's thread. */

import fontUrl from "@fontsource-variable/figtree/files/figtree-latin-wght-normal.woff2?url";
import { expose, transfer } from "comlink";
import { cutOut } from "./cutOut";
import type { Action, Open, Outcome, Reply, Request, SetAside, Work } from "./messages";
import { FULL_MODULE, isOnlyForRows, moduleNeeded, openFile, openIn, openSource } from "./modules";
import * as scenes from "./scenes";
import { kindOf, setAside, switchModel } from "./switchModel";
import type { Sloshbox } from "./types";

/** The longest that the worker stays deaf to the page, in milliseconds. */
const SLICE = 14;
/** The same in a long run, where a colony's ledgers would take a seventh of each short slice. */
const LONG_SLICE = 80;

async function loadFont(): Promise<void> {
  const font = new FontFace("Figtree", `url(${fontUrl})`, { weight: "300 900" });
  // Added only once it has come, it would not replace the system's in sizes that were already drawn.
  (self as unknown as { fonts: FontFaceSet }).fonts.add(font);
  await font.load();
}

let lastTurn: Promise<unknown> = Promise.resolve();
let actionsDone = 0;

/** Starts `work` once all that came before it has ended, however long a module or a file takes. */
function inTurn<T>(work: () => T | Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}

/** Works until the tick being headed for is reached. Between slices, the page can stop that. */
async function arrive(): Promise<void> {
  for (;;) {
    const { box } = scenes.shown();
    box.step(0, SLICE);
    if (box.hasArrived()) return;
    await new Promise((resume) => setTimeout(resume));
  }
}

async function open({ source, ...how }: Open): Promise<string[]> {
  const { box, notices } =
    typeof source === "string"
      ? { box: await openSource(scenes.latestOf(how.work) ?? source), notices: [] }
      : await openFile(source);
  scenes.show(box, how);
  return notices;
}

function changeScene(box: Sloshbox, action: Action): void {
  if (action.kind === "edit") box.paint(action.edit, action.when, action.joinsLast);
  if (action.kind === "moveSelection") box.moveSelection(action.dx, action.dy, action.when);
  if (action.kind === "typeInto") box.typeInto(action.spot, action.text, action.when);
  if (action.kind === "command") box.command(action.command);
  if (action.kind === "step") box.step(action.ticks, 0);
  if (action.kind === "seekTyped") box.seekTyped(action.text);
  if (action.kind === "paintSelection") {
    const rectangle = box.selection();
    if (rectangle)
      box.paint({ paint: { shape: { rectangle }, with: action.token } }, action.when, false);
  }
}

const isAboutScale = (action: Action) =>
  action.kind === "command" && typeof action.command === "object" && "scale" in action.command;

function addsRows(action: Action): boolean {
  const sides = action.kind === "edit" && "resize" in action.edit ? action.edit.resize : undefined;
  return sides !== undefined && sides.top + sides.bottom > 0;
}

/** If the scene's module is not made for a change, the scene moves to one that is. */
async function changeInAnyModule(action: Action): Promise<void> {
  const change = (box: Sloshbox) => changeScene(box, action);
  const moveTo = async (module: string) =>
    scenes.goOnIn(await openIn(module, scenes.shown().box.token()), change);
  if (addsRows(action) && isOnlyForRows(scenes.shown().box)) return moveTo(FULL_MODULE);
  try {
    scenes.change(change);
  } catch (refusal) {
    const module = await moduleNeeded(refusal);
    if (!module) throw refusal;
    await moveTo(module);
  }
}

async function perform(action: Action): Promise<string[]> {
  if (action.kind === "open") return open(action);
  if (action.kind === "switchModel") return switchModel(action.model, action.work);
  if (action.kind === "cutOut") return cutOut(action.work);
  // These two read the tiles that they change.
  if (action.kind === "typeInto" || action.kind === "moveSelection") await arrive();
  if (action.kind === "undo" || action.kind === "redo") scenes.travel(action.kind);
  else if (action.kind === "lesson") scenes.shown().lesson = action.place;
  else if (isAboutScale(action)) changeScene(scenes.shown().box, action);
  else await changeInAnyModule(action);
  return [];
}

const engine = {
  /** Until the font comes, the stage is drawn in the system's. */
  waitForFont: () => loadFont().catch(() => {}),

  /** Takes back what an earlier load of this tab had set aside. */
  restore(earlier: SetAside[]): void {
    for (const scene of earlier) setAside.set(kindOf(scene.model), scene);
  },

  /** Actions take effect in the order in which they were sent, each on the result of the last. */
  act: (action: Action): Promise<Outcome> =>
    inTurn(async () => {
      try {
        const notices = await perform(action);
        return { scene: scenes.identity(), notices };
      } finally {
        actionsDone += 1;
      }
    }),

  /** Calls a method of the scene with this `opening`. If another is on show, there is no answer. */
  ask: (opening: number, method: string, given: unknown[]): Promise<unknown> =>
    inTurn(() => {
      const scene = scenes.shown();
      if (scene.opening === opening) return Reflect.get(scene.box, method)?.apply(scene.box, given);
    }),

  /** The selected tiles as they are shown, a row of map tokens to a line. */
  copySelection: (): Promise<string | undefined> =>
    inTurn(async () => {
      await arrive();
      const { box } = scenes.shown();
      const area = box.selection();
      return area && box.copy(area, "now");
    }),

  copyScene: () => inTurn(scenes.copy),

  /** It does not wait its turn, so that work is saved while a slow action runs. */
  takeWork: (): Work => ({
    left: scenes.takeUnsaved(),
    shown: scenes.copy(),
    setAside: [...setAside.values()],
    actionsDone,
  }),

  /** Stays at the tick that has been reached, even if actions are waiting for a later one. */
  interrupt: () => scenes.shown().box.command("stop"),

  /** Works for a slice, then gives all that the page shows of the result in one message. */
  refresh({ ticks, view, drawPassing, isLongRun, knownVersion }: Request): Reply {
    const { box } = scenes.shown();
    box.step(ticks, isLongRun ? LONG_SLICE : SLICE);
    const status = box.query();
    const reply: Reply = { scene: scenes.identity(), actionsDone, status };
    if (reply.scene.version !== knownVersion) {
      reply.details = box.details();
      reply.details.canUndo ||= scenes.hasBehind();
      reply.details.canRedo ||= scenes.hasAhead();
    }
    if (!view || (!box.hasArrived() && !drawPassing)) return reply;
    const bitmaps = Array.from({ length: status.panes.length || 1 }, (_, n) => box.draw(view, n));
    const keys = bitmaps.map((_, n) => box.pictureKey(n));
    reply.picture = { bitmaps, keys, scale: box.pictureScale(), view };
    return transfer(reply, bitmaps);
  },
};

export type Engine = typeof engine;
expose(engine);
