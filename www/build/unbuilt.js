/**
 * `cargo xtask serve` shows the page before all modules are built, with an empty file in the place
 * of each. This holds a request for such a file until it is filled, and has the page say so.
 */
import { readdirSync, statSync } from "node:fs";
import { parse } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FOLDER } from "./generated.js";

/** Milliseconds between two looks at the files. */
const PAUSE = 250;

const isEmpty = (path) => statSync(path, { throwIfNoEntry: false })?.size === 0;

const unbuiltModules = () =>
  readdirSync(FOLDER)
    .filter((file) => file.endsWith(".js") && isEmpty(`${FOLDER}/${file}`))
    .map((file) => parse(file).name);

export const waitForUnbuilt = () => ({
  name: "wait-for-unbuilt",
  apply: "serve",
  enforce: "pre",
  async load(id) {
    while (id.includes(`/${FOLDER}/`) && isEmpty(id)) await sleep(PAUSE, null, { ref: false });
  },
  // New thumbnails are no reason to reload. They show the next time that the page loads.
  hotUpdate: {
    order: "post",
    handler({ file, modules }) {
      if (!file.includes(`/${FOLDER}/thumbnails/`)) return;
      for (const module of modules) this.environment.moduleGraph.invalidateModule(module);
      return [];
    },
  },
  configureServer({ ws }) {
    setInterval(() => ws.send("unbuilt", unbuiltModules()), PAUSE).unref();
  },
  transformIndexHtml: () => [
    { tag: "script", attrs: { type: "module", src: "/build/unbuilt-notice.js" }, injectTo: "body" },
  ],
});
