/**
 * `node www/build/lists.js MODULE` writes that module's models and scenes, so that the page need
 * load no module to list them. Only `tools` lists scenes; until it is built, that file is empty.
 */
import { loadModule, writeIfChanged } from "./generated.js";

const { manifests, scenes } = await loadModule(process.argv[2]);
writeIfChanged("scenes.json", scenes ? JSON.stringify(scenes()) : "");
writeIfChanged("models.json", JSON.stringify(manifests()));
