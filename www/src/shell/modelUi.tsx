/** A model that is not a map of tiles brings its own stage, tools and inspector, fetched as one. */
import { computed, effect, signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { firstModel } from "../engine/client";
import { model } from "../engine/state";
import type { Stage } from "../engine/types";
import { NOT_LOADED } from "./lazy";
import { modelOf } from "./models";
import { complain } from "./notices";

type Slot = "Stage" | "Toolbox" | "Inspector" | "Table" | "History" | "Chart";

export interface ModelUi extends Partial<Record<Slot, FunctionComponent>> {
  /** What keys do on its stage, for the help. */
  stageKeys: { keys: string[]; label: string }[];
}

const LOADERS: Record<Exclude<Stage, "map">, () => Promise<{ default: ModelUi }>> = {
  diagram: () => import("../diagram"),
  particles: () => import("../particles"),
  cubes: () => import("../voxels"),
};

export const stageOf = (id = model.value): Stage => modelOf(id)?.stage ?? "map";
export const isMap = (id = model.value): boolean => stageOf(id) === "map";

const loaded = signal<Partial<Record<Stage, ModelUi>>>({});
export const modelUi = computed(() => loaded.value[stageOf()]);

async function load(stage: Stage): Promise<void> {
  if (stage === "map") return;
  const module = await LOADERS[stage]();
  loaded.value = { ...loaded.peek(), [stage]: module.default };
}

effect(() => void load(stageOf()).catch(() => complain(NOT_LOADED)));
// This overlaps the download of the model's module. If it fails, the effect above says so.
firstModel.then((id) => load(stageOf(id))).catch(() => {});

/** The model's own part of the page, if it has one. */
export function slot(name: Slot, Usual: FunctionComponent): FunctionComponent {
  return () => {
    const Part = isMap() ? Usual : modelUi.value && (modelUi.value[name] ?? Usual);
    return Part ? <Part key={isMap() || model.value} /> : null;
  };
}
