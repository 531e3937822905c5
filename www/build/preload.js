/** Has the browser fetch the first module along with the page's script, and not two requests later. */
export const preloadFirstModule = () => ({
  name: "preload-first-module",
  apply: "build",
  transformIndexHtml(_html, { bundle }) {
    const file = Object.keys(bundle).find((name) => /oni_bg-.*\.wasm$/.test(name));
    const attrs = { rel: "preload", as: "fetch", crossorigin: true, href: `./${file}` };
    return [{ tag: "link", attrs, injectTo: "head" }];
  },
});
