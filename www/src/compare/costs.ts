/** What a tick of each method costs on this device. */
import { useMemo } from "preact/hooks";
import { box } from "../engine/client";
import { clamp } from "../engine/geometry";
import { moment, paneCount, playing, tick, version } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";

/** Milliseconds for one timing. A browser's clock may move in steps of one. */
const SAMPLE = 5;
/** Each timing repeats these coming ticks, so that a quick method is not timed on a later calm. */
const TICKS = 8;
const MOST_REPEATS = 400;
/** A cost is the median of the last so many timings, of those made within so many ticks of now. */
const KEPT = 15;
const NEAR = 900;
const FEWEST = 5;

/** In milliseconds a tick: the median, and the quartiles below and above it. */
export type Cost = [number, number, number];

/** One timing of each pane. */
interface Round {
  tick: number;
  times: number[];
}

function costOf(timings: number[]): Cost {
  const sorted = [...timings].sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))] ?? 0;
  return [at(0.5), at(0.25), at(0.75)];
}

/** By pane. While playing, they are timed about once a second. */
export function useCosts(): Cost[] {
  const timed = version.value;
  const kept = useMemo<{ rounds: Round[] }>(() => ({ rounds: [] }), [timed]);
  const key = playing.value ? `${timed}/${Math.floor(performance.now() / 1000)}` : moment.value;
  const time = async (pane: number, guess = SAMPLE) => {
    const ticks = clamp(Math.round(SAMPLE / guess), 1, TICKS);
    const repeats = clamp(Math.round(SAMPLE / guess / ticks), 1, MOST_REPEATS);
    return ((await box.timeRepeats(ticks, repeats, pane)) ?? SAMPLE) / ticks / repeats;
  };
  const costIn = (pane: number) => costOf(kept.rounds.map(({ times }) => times[pane] ?? 0));
  const measure = async () => {
    const now = tick.peek();
    kept.rounds = kept.rounds.filter((round) => Math.abs(round.tick - now) <= NEAR).slice(1 - KEPT);
    do {
      // The methods take turns, so that a busy moment slows them all.
      const times = [];
      for (let pane = 0; pane < paneCount.peek(); pane++) {
        // Repeats that suit an empty scene would take seconds once it has been drawn in.
        if (version.peek() !== timed) return undefined;
        const guess = kept.rounds.length > 0 ? costIn(pane)[0] : await time(pane, await time(pane));
        times.push(await time(pane, guess));
      }
      kept.rounds.push({ tick: now, times });
    } while (kept.rounds.length < FEWEST);
    return { timed, costs: Array.from({ length: paneCount.peek() }, (_, pane) => costIn(pane)) };
  };
  const answer = useAnswer(key, measure);
  return answer?.timed === timed ? answer.costs : [];
}

/** In microseconds, so that panes compare at a glance. The spread ends on the median's last digit. */
export function showCost([median, low, high]: Cost): string {
  const digit = Math.max(0.1, 10 ** (Math.floor(Math.log10(1000 * median)) - 1));
  const figure = (milliseconds: number) =>
    (Math.max(1, Math.round((1000 * milliseconds) / digit)) * digit).toFixed(digit < 1 ? 1 : 0);
  return 1000 * median < digit
    ? `under ${digit} µs`
    : `${figure(median)} ± ${figure((high - low) / 2)} µs`;
}
