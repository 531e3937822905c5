/** Each model is a wasm module of its own, fetched when a scene first needs it. */
import * as first from "../../generated/oni";

type Module = Pick<typeof first, "Sloshbox"> & { default: (from?: object) => Promise<unknown> };

/** One byte past the engine's limit, which is enough for it to refuse the file. */
const MOST_BYTES = (32 << 20) + 1;

const OTHERS = import.meta.glob<Module>(["../../generated/*.js", "!**/{oni,tools,publish}.js"]);

/** Takes the first module from the page. If the page could not compile it, this tries for itself. */
export let takeFirstModule: (compiled: WebAssembly.Module | undefined) => void;
const firstCompiled = new Promise<WebAssembly.Module | undefined>((resolve) => {
  takeFirstModule = resolve;
});

async function load(model: string): Promise<Module> {
  try {
    const module = (await OTHERS[`../../generated/${model}.js`]?.()) ?? first;
    await module.default({ module_or_path: module === first ? await firstCompiled : undefined });
    return module;
  } catch {
    throw new Error(`the model “${model}” could not be loaded. Check the connection and try again`);
  }
}

/** The model that a refusal asks for, if that is all that was wrong. */
async function modelNeeded(error: unknown): Promise<string | undefined> {
  const [, kind, name = ""] = /(lacks the model|unknown scene) "(.*?)"/.exec(String(error)) ?? [];
  if (kind !== "unknown scene") return name || undefined;
  const fold = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, "");
  const { default: scenes } = await import("../../generated/scenes.json");
  return scenes.find((scene) => fold(scene.name) === fold(name))?.model;
}

/** Opens a source in the module of its model. */
export async function openSource(source: string): Promise<first.Sloshbox> {
  const bytes = new TextEncoder().encode(source);
  const { Sloshbox } = await load("oni");
  try {
    return new Sloshbox(bytes);
  } catch (refusal) {
    const model = await modelNeeded(refusal);
    if (!model) throw refusal;
    return new (await load(model)).Sloshbox(bytes);
  }
}

/** The module that has every model, and the importers. */
export async function loadTools() {
  try {
    const tools = await import("../../generated/tools");
    await tools.default();
    return tools;
  } catch {
    throw new Error(
      "that part of Sloshbox could not be loaded. Check the connection and try again",
    );
  }
}

/** Files go through the module that knows every encoding, and the games' own formats. */
export async function openFile(file: Blob): Promise<{ box: first.Sloshbox; notices: string[] }> {
  const reading = file.slice(0, MOST_BYTES).arrayBuffer();
  const contents = await reading.catch(() => {
    throw new Error("the browser could not read it");
  });
  const [token, notices] = (await loadTools()).importFile(new Uint8Array(contents));
  return { box: await openSource(token), notices };
}
