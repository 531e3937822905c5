import { details, status } from "../engine/state";

/** The first of 20, 50, 100, 200, 500… that is at least `ticks`. */
function roundedUp(ticks: number): number {
  for (let power = 10; ; power *= 10) {
    const round = [2, 5, 10].map((digit) => digit * power).find((end) => end >= ticks);
    if (round) return round;
  }
}

/** Where the scrubber, History and the chart end: a round tick, no earlier than the furthest visited. */
export function endTick(atLeast = 0): number {
  const furthest = Math.max(status.value?.horizon ?? 0, atLeast);
  return Math.min(roundedUp(furthest), details.value?.lastTick ?? 0);
}
