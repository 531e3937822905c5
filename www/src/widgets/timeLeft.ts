import { useRef } from "preact/hooks";

/** In milliseconds. A shorter wait needs no words, and gives no steady pace. */
const SETTLING = 2000;

/** "9 min left", by the pace at which `done` has neared `total` since either was last set back. */
export function useTimeLeft(done: number, total: number): string {
  const now = performance.now();
  const start = useRef({ now, done, total });
  if (total !== start.current.total || done < start.current.done)
    start.current = { now, done, total };
  const [spent, gained] = [now - start.current.now, done - start.current.done];
  if (spent < SETTLING || gained <= 0) return "";
  const seconds = ((total - done) / gained) * (spent / 1000);
  return seconds < 90 ? `${Math.ceil(seconds)} s left` : `${Math.round(seconds / 60)} min left`;
}
