import { useEffect, useRef, useState } from "preact/hooks";
import { complain } from "../shell/notices";
import { refusalOf } from "./client";
import { opening, playing } from "./state";

/** While playing, a question may take up about this share of the worker's time. */
const SHARE_WHILE_PLAYING = 0.15;

/**
 * The engine's latest answer to what `question` stands for. One question is out at a
 * time, and those that go stale while it is are skipped. An answer is never shown for another scene.
 */
export function useAnswer<T>(
  question: string,
  ask: (isStale: () => boolean) => Promise<T | undefined>,
) {
  const [answer, setAnswer] = useState<{ value: T; opening: number }>();
  const key = `${opening.value}/${question}`;
  const latest = useRef({ key, ask, isAsking: false, isMounted: true }).current;
  Object.assign(latest, { key, ask });

  useEffect(
    () => () => {
      latest.isMounted = false;
    },
    [latest],
  );

  useEffect(() => {
    if (latest.isAsking) return;
    latest.isAsking = true;
    void (async () => {
      for (let asked = key; latest.isMounted; asked = latest.key) {
        const began = performance.now();
        const about = opening.peek();
        try {
          const value = await latest.ask(
            () => about !== opening.peek() || (latest.key !== asked && !playing.peek()),
          );
          if (value !== undefined) setAnswer({ value, opening: about });
        } catch (error) {
          const refusal = refusalOf(error);
          if (refusal && asked === latest.key) complain(refusal);
        }
        if (playing.peek()) {
          const rested = began + Math.min((performance.now() - began) / SHARE_WHILE_PLAYING, 1000);
          do await new Promise((resume) => setTimeout(resume, 30));
          while (playing.peek() && performance.now() < rested);
        }
        if (asked === latest.key) break;
      }
      latest.isAsking = false;
    })();
  }, [key, latest]);

  return answer?.opening === opening.value ? answer.value : undefined;
}

/** Repeats a call that works in slices until it has an answer or is no longer wanted. */
export async function inSlices<T>(call: () => Promise<T | undefined>, isStale = () => false) {
  for (;;) {
    const answer = await call();
    if (answer !== undefined || isStale()) return answer;
  }
}
