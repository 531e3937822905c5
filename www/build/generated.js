/** Reads the modules in `www/generated`, and writes files beside them. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

export const FOLDER = "www/generated";

export async function loadModule(name) {
  const module = await import(pathToFileURL(`${FOLDER}/${name}.js`).href);
  module.initSync({ module: readFileSync(`${FOLDER}/${name}_bg.wasm`) });
  return module;
}

/** Leaves an unchanged file alone, since the development server reloads the page for a new one. */
export function writeIfChanged(name, contents) {
  const path = `${FOLDER}/${name}`;
  if (!existsSync(path) || !readFileSync(path).equals(Buffer.from(contents)))
    writeFileSync(path, contents);
}
