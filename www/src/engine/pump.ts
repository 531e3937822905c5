/** The one loop that keeps the engine working and the page up to date with it. */
import { batch, effect } from "@preact/signals";
import frontDoor from "../../generated/front-door.json";
import { followScene, notify } from "../shell/notices";
import { view } from "../stage/camera";
import { crash, engine, refusalOf } from "./client";
import { clamp } from "./geometry";
import { actionsSent } from "./journal";
import type { Reply } from "./messages";
import {
  actionsShown,
  details,
  identity,
  opening,
  picture,
  playing,
  progress,
  selection,
  speed,
  status,
  version,
} from "./state";

/** Work that takes longer than this many milliseconds shows its progress. */
const PATIENCE = 200;
/** A long run is drawn ever more seldom, within these milliseconds, which leaves the time to its ticks. */
const GLIMPSES = [400, 3000] as const;
/** Play catches up on at most this many seconds, so a hidden tab does not return with a leap. */
const MOST_SECONDS_OWED = 1;

let requests = 0;
let isStarted = false;
let isRunning = false;
let ticksOwed = 0;
let clockRead = 0;

/** Asks for the page to be brought up to date. Calls in a burst are served together. */
export function refresh(): void {
  requests += 1;
  if (!isStarted || isRunning) return;
  isRunning = true;
  run()
    .catch((error) => {
      crash.value ??= refusalOf(error);
    })
    .finally(() => {
      isRunning = false;
    });
}

export function startPump(): void {
  isStarted = true;
  void engine.waitForFont().then(refresh);
  effect(() => {
    view.value;
    refresh();
  });
  effect(() => {
    // The first tick comes at once, so that Play answers the press.
    ticksOwed = 1;
    clockRead = performance.now();
    if (playing.value) refresh();
  });
}

/** Simulated time follows the clock, not the monitor's refresh rate. */
function ticksDue(): number {
  const now = performance.now();
  const rate = speed.peek() * (details.peek()?.ticksPerSecond ?? 0);
  ticksOwed = Math.min(ticksOwed + ((now - clockRead) / 1000) * rate, 1 + rate * MOST_SECONDS_OWED);
  clockRead = now;
  const due = Math.floor(ticksOwed);
  ticksOwed -= due;
  return due;
}

async function run(): Promise<void> {
  let served = -1;
  let drawnAt = 0;
  let busySince: number | undefined;
  while (served !== requests || busySince !== undefined || playing.peek()) {
    const ticks = playing.peek() && busySince === undefined ? ticksDue() : 0;
    if (ticks > 0 || served !== requests || busySince !== undefined) {
      served = requests;
      const busyFor = busySince === undefined ? 0 : performance.now() - busySince;
      const isSlow = busyFor > PATIENCE;
      const glimpse = clamp(busyFor / 2, ...GLIMPSES);
      const drawPassing = playing.peek() || (isSlow && performance.now() - drawnAt > glimpse);
      if (drawPassing) drawnAt = performance.now();
      const knownVersion = version.peek();
      const isLongRun = busyFor > 5 * PATIENCE && !playing.peek();
      const reply = await engine.refresh({
        ticks,
        view: view.peek(),
        drawPassing,
        isLongRun,
        knownVersion,
      });
      const hasArrived = reply.status.tick === reply.status.goal && !reply.status.settling;
      busySince = hasArrived ? undefined : (busySince ?? performance.now());
      const hasOpened = reply.scene.opening !== opening.peek();
      followScene(reply.scene);
      batch(() => {
        if (reply.picture) picture.value = reply.picture;
        progress.value = isSlow && !hasArrived && !playing.peek() ? reply.status : undefined;
        if (hasArrived || drawPassing || hasOpened) show(reply);
      });
      for (const news of reply.status.news) notify(news);
    }
    // Behind the clock, there is no time to wait for a frame.
    if (playing.peek() && busySince === undefined) await new Promise(requestAnimationFrame);
  }
}

/**
 * Shows the front door as the build saw it, for use while it is the first scene being opened.
 * Actions and questions wait their turn behind the opening, so the page already works.
 */
export function previewFrontDoor(work: string): void {
  // The first scene's opening is 1. The worker gives no empty version, so its details replace these.
  const scene = { work, opening: 1, version: "", isEdited: false, lesson: undefined };
  batch(() => show({ ...(frontDoor as unknown as Reply), scene, actionsDone: 0 }));
}

function show(reply: Reply): void {
  const selected = reply.status.selection;
  // While actions are on their way, the page's own selection is the newer one.
  const isCurrent =
    reply.actionsDone === actionsSent.peek() || reply.scene.opening !== opening.peek();
  if (isCurrent && JSON.stringify(selected) !== JSON.stringify(selection.peek()))
    selection.value = selected;
  identity.value = reply.scene;
  actionsShown.value = reply.actionsDone;
  status.value = reply.status;
  if (reply.details) details.value = reply.details;
  if (reply.status.tick === details.peek()?.lastTick) playing.value = false;
}
