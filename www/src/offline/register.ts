import { firstModel } from "../engine/client";

/** Matches the files of the first load, which the browser already has. */
const firstLoad = (model: string) => `index-|/worker-|/${model}(_bg)?-|figtree|icon`;
/** Milliseconds before the rest is fetched, for a visitor who stays. */
const STAYING = 4000;

export async function goOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("./sw.js");
    const { active } = await navigator.serviceWorker.ready;
    active?.postMessage(firstLoad(await firstModel));
    const savesData = (navigator as { connection?: { saveData?: boolean } }).connection?.saveData;
    if (!savesData) setTimeout(() => active?.postMessage("all"), STAYING);
  } catch {
    // A private window or plain HTTP has no service workers. The page works without one.
  }
}
