/** Choosing another model. Grids share their drawing; any other model has scenes of its own. */
import { modelOf } from "../shell/models";
import type { SetAside } from "./messages";
import { loadTools, openSource } from "./modules";
import * as scenes from "./scenes";

/** By the kind of scene: the one that was last left for another kind. */
export const setAside = new Map<string, SetAside>();

const isGrid = (model: string) => modelOf(model)?.stage === "map";
export const kindOf = (model: string): string => (isGrid(model) ? "grid" : model);

/** Gives what the user should be told. */
export async function switchModel(model: string, sampleWork: string): Promise<string[]> {
  const old = scenes.copy();
  if (old.model === model) return [];
  const { scene: listed, map, markers } = scenes.shown().box.details();
  const isOwn = old.isEdited || !listed;
  const staysGrid = kindOf(old.model) === kindOf(model);
  // One of the gallery's rows shows nothing of a method that needs height.
  const carried = !isOwn && map.height === 1 ? undefined : { ...old, isEdited: isOwn };
  const source = staysGrid ? carried : setAside.get(kindOf(model));

  let token = source
    ? (scenes.latestOf(source.work) ?? source.token)
    : `scene:${modelOf(model)?.sample}`;
  let notices: string[] = [];
  if (source && isGrid(model)) [token, notices] = (await loadTools()).withModel(token, model);
  const work = source?.work ?? sampleWork;
  scenes.show(await openSource(token), { work, isEdited: source?.isEdited });
  if (staysGrid && source && old.tick > 0 && markers.length > 0)
    notices.push(
      "This is tick 0 again. What you drew at later ticks is on the timeline, and comes as it plays.",
    );
  if (staysGrid) return notices;

  setAside.delete(kindOf(model));
  if (!isOwn) return notices;
  setAside.set(kindOf(old.model), {
    work: old.work,
    token: old.token,
    model: old.model,
    isEdited: old.isEdited,
  });
  const [from, to] = [old.model, model].map((id) => modelOf(id)?.name);
  return [
    ...notices,
    `“${old.title || "Untitled"}” cannot run as ${to}. It is kept: choose ${from} to get it back.`,
  ];
}
