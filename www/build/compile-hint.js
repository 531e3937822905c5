/** Has Chromium compile all of the page's script while it downloads, and not during the first render. */
export const compileHint = () => ({
  name: "compile-hint",
  generateBundle: {
    // The hint counts only on the first line, where Vite puts a line of its own.
    order: "post",
    handler(_options, bundle) {
      const entry = Object.values(bundle).find(({ isEntry }) => isEntry);
      entry.code = `//# allFunctionsCalledOnLoad\n${entry.code}`;
    },
  },
});
