import { defineConfig } from "vite";
import { basicFont } from "./www/build/font.js";
import { securityPolicy } from "./www/build/policy.js";
import { preloadFirstModule } from "./www/build/preload.js";
import { sceneList } from "./www/build/scenes.js";
import { serviceWorker } from "./www/build/service-worker.js";

export default defineConfig({
  root: "www",
  plugins: [basicFont(), preloadFirstModule(), sceneList(), securityPolicy(), serviceWorker()],
  // Relative addresses let the site work under any sub-path.
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    rolldownOptions: { checks: { pluginTimings: false } },
    modulePreload: { polyfill: false },
  },
  worker: { format: "es" },
});
