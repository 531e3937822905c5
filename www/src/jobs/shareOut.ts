/** Work in many parts, on every core. */
import type { Remote } from "comlink";
import { startTools } from "./load";
import type { JobContext } from "./runner";
import type { Tools } from "./tools.worker";

/** Each worker has a copy of the scene, so memory limits their number too. */
const MOST_WORKERS = 16;
/** With so many parts for each worker, one that starts late or runs slowly holds up little. */
const PARTS_EACH = 8;
/** Work that ends sooner than this, in milliseconds, is not worth another worker's start. */
const PATIENCE = 150;

/** `first` starts at once, and the others join it as they become ready. */
export async function shareOut<T>(
  first: Remote<Tools>,
  { report, ended }: JobContext,
  part: (tools: Remote<Tools>, n: number, parts: number) => Promise<T[]>,
): Promise<T[]> {
  const workers = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
  const parts = PARTS_EACH * workers;
  const taken: Promise<T[]>[] = [];
  let done = 0;
  const takeParts = async (tools: Remote<Tools>) => {
    while (taken.length < parts && !ended.aborted) {
      const result = part(tools, taken.length, parts);
      taken.push(result);
      await result;
      done += 1;
      report(done / parts);
    }
  };
  const help = async () => {
    const { call, stop } = await startTools();
    ended.addEventListener("abort", stop);
    await takeParts(call).finally(stop);
  };
  // A helper that cannot start leaves its parts to the others. A part that fails is still in `taken`.
  const timer = setTimeout(() => {
    for (let n = 1; n < workers && !ended.aborted; n++) help().catch(() => {});
  }, PATIENCE);
  await takeParts(first).finally(() => clearTimeout(timer));
  return (await Promise.all(taken)).flat();
}
