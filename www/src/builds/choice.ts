/** What has been chosen in the palette, and the token that follows from it. */
import { computed, signal } from "@preact/signals";
import listed from "../../generated/buildings.json";
import type { BuildingSort, Pose } from "../../generated/tools";
import { heat } from "../engine/state";
import type { Field, Spot } from "../engine/types";
import { tool } from "../tools/toolState";
import { box } from "./engine";

export type Mode = "add" | "cut" | "remove";

export const SORTS = listed as unknown as [BuildingSort, ...BuildingSort[]];

const toolFor = ({ layer }: BuildingSort) =>
  layer ? (layer === "wire" ? "wire" : "pipe") : "building";

export const offered = computed(() => SORTS.filter((each) => toolFor(each) === tool.value));

/** By tool. */
const chosenIds = signal<Record<string, string>>({});
export const sort = computed(
  () =>
    offered.value.find(({ id }) => id === chosenIds.value[tool.value]) ??
    offered.value[0] ??
    SORTS[0],
);

export const mode = signal<Mode>("add");
// A tool that is taken up again must not remove what it is clicked on.
tool.subscribe(() => {
  mode.value = "add";
});

const turns = signal(0);
export const pose = computed(() => sort.value.poses[turns.value % sort.value.poses.length] as Pose);

export function turn(): void {
  turns.value += 1;
}

/** A pipe or a wire brings its own tool with it. */
export function choose(id: string): void {
  const wanted = toolFor(SORTS.find((each) => each.id === id) ?? SORTS[0]);
  chosenIds.value = { ...chosenIds.peek(), [wanted]: id };
  tool.value = wanted;
  mode.value = "add";
  turns.value = 0;
}

/** By sort and key. Only these go into the token, so that all else keeps its usual value. */
const entered = signal<Record<string, string>>({});
const enteredIn = ({ key }: Field) => entered.value[`${sort.value.id}/${key}`];

export function enter({ key }: Field, value: string): void {
  entered.value = { ...entered.peek(), [`${sort.peek().id}/${key}`]: value };
}

/** Takes up the building that is uppermost in a tile, with its settings. Says whether there is one. */
export async function pickUpBuilding(spot: Spot): Promise<boolean> {
  const [found] = (await box.buildings(spot, "now", "game")) ?? [];
  const id = found?.tokenStart.split("(")[0];
  if (!found || !id || !SORTS.some((each) => each.id === id)) return false;
  choose(id);
  for (const field of [...found.settings, ...found.moreSettings]) enter(field, field.value);
  return true;
}

const FOR_HEAT = ["material", "supply"];
const shownFields = computed(() =>
  sort.value.fields.filter(({ key }) => heat.value || !FOR_HEAT.includes(key)),
);

/** The list has its temperatures in °C, whichever scale is on show. */
function usualValue({ input, value }: Field): string {
  const isInOtherScale = input.kind === "temperature" && (heat.value?.scale ?? "°C") !== "°C";
  return isInOtherScale && /\d$/.test(value) ? `${value} °C` : value;
}

export const fields = computed(() =>
  shownFields.value.map((field) => ({ ...field, value: enteredIn(field) ?? usualValue(field) })),
);

export const token = computed(() => {
  const { id, layer, poses } = sort.value;
  if (mode.value === "remove") return `Remove(${layer ?? "buildings"})`;
  if (mode.value === "cut") return `Cut(${layer})`;
  const given = shownFields.value.filter(enteredIn).map((it) => `${it.key}=${enteredIn(it)}`);
  if (poses.length > 1) given.push(`orientation=${pose.value.orientation}`);
  return `${id}(${given.join(";")})`;
});
