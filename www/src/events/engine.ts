/** What the engine tells of a model whose tick is a list of events. */
import { computed, effect, signal } from "@preact/signals";
import type { Sloshbox } from "../../generated/voxels";
import { pause, select } from "../engine/actions";
import { box as anyBox, type Questions } from "../engine/client";
import { areaOf } from "../engine/geometry";
import { refresh } from "../engine/pump";
import { details, playing, tick, version } from "../engine/state";
import type { Spot } from "../engine/types";
import { cut } from "../stage/camera";

/** Stepping by event gives up after so many ticks with none. */
const MOST_EMPTY_TICKS = 600;

export const box = anyBox as unknown as Questions<Sloshbox>;

const marked = signal<{ version: string; tick: number; event: number } | undefined>(undefined);

/** The event of the coming tick that the stage shows, from 0. */
export const shownEvent = computed(() => {
  const mark = marked.value;
  const holds = mark?.tick === tick.value && mark.version === version.value;
  return holds && !playing.value ? mark.event : undefined;
});

effect(() => {
  cut.value = { ...cut.peek(), event: shownEvent.value };
});

export function showEvent(event: number, at = tick.peek()): void {
  pause();
  marked.value = { version: version.peek(), tick: at, event };
}

const countEvents = async () => (await box.log(0, 0, "game"))?.[1] ?? 0;

let stepping = Promise.resolve();

/** To the next event or the one before, in whichever tick that is. */
export function stepEvent(way: 1 | -1): void {
  pause();
  stepping = stepping
    .then(async () => {
      const [, , from = 0] = (await box.heading()) ?? [];
      await box.step(0, Number.POSITIVE_INFINITY);
      const mark = marked.peek();
      const holds = mark?.tick === from && mark.version === version.peek();
      const next = (holds ? mark.event : -1) + way;
      if (next >= 0 && next < (await countEvents())) return showEvent(next, from);
      const last = details.peek()?.lastTick ?? 0;
      for (
        let at = from + way;
        at >= 0 && at <= last && Math.abs(at - from) <= MOST_EMPTY_TICKS;
        at += way
      ) {
        await box.step(way, Number.POSITIVE_INFINITY);
        const count = await countEvents();
        if (count === 0) continue;
        showEvent(way > 0 ? 0 : count - 1, at);
        break;
      }
      refresh();
    })
    .catch(() => {});
}

export async function pick(tile: Spot): Promise<void> {
  const found = await box.pick(tile, cut.peek().layer);
  select(found && areaOf(found));
}
