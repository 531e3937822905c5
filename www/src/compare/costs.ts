/** What a tick of each method costs on this device. */
import { useRef } from "preact/hooks";
import { box } from "../engine/client";
import { clamp } from "../engine/geometry";
import { moment, paneCount, playing, status } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";

/** Milliseconds to time each method for. A browser's clock may tick only ten times in one. */
const SAMPLE = 2;
const MOST_TICKS = 200;

/** In milliseconds, by pane. While playing, they are measured about once a second. */
export function useCosts(): number[] {
  const last = useRef<number[]>([]).current;
  const second = Math.floor(performance.now() / 1000);
  const key = playing.value && status.value ? `${paneCount.value}/${second}` : moment.value;
  const measure = async () => {
    for (let pane = 0; pane < paneCount.peek(); pane++) {
      const time = async (guess: number) => {
        const ticks = clamp(Math.round(SAMPLE / guess), 1, MOST_TICKS);
        return ((await box.timeTicks(1, ticks, false, pane)) ?? SAMPLE) / ticks;
      };
      last[pane] = await time(last[pane] ?? (await time(SAMPLE)));
    }
    return [...last];
  };
  return useAnswer(key, measure) ?? [];
}

export function showCost(milliseconds: number): string {
  if (milliseconds < 0.001) return "under 0.001 ms";
  return `${Number(milliseconds.toPrecision(milliseconds < 0.01 ? 1 : 2))} ms`;
}
