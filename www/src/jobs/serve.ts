import { expose } from "comlink";

/** Loads a wasm module, offers its functions or others to the page, and says how that went. */
export function serve(module: { default: () => Promise<unknown> }, offered: object = module): void {
  module.default().then(
    () => {
      expose({ ...offered });
      postMessage("ready");
    },
    () => postMessage("failed"),
  );
}
