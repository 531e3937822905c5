import { computed, effect, signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { clamp } from "../engine/geometry";
import { controls, map, model, opening } from "../engine/state";
import type { Brush, Field, Picked, Spot, View } from "../engine/types";
import { isCompact, pane } from "../shell/preferences";
import type { Drag } from "./drags";

/** "inspect", "select", "pick", "note", "paste", or the id of one of the model's brushes. */
export const tool = signal("inspect");
export const brush = computed(() => controls.value?.brushes.find(({ id }) => id === tool.value));

/** The brush in hand, unless it only stirs. */
export const drawingBrush = computed(() => (brush.value?.stirs ? undefined : brush.value));

/** What a brush without a token does. The palette of buildings sets it while that is in hand. */
export const fromPalette = signal<
  | { token: string; beginDrag: (from: Spot) => Drag; Ghost?: FunctionComponent<{ view: View }> }
  | undefined
>(undefined);

export type ShapeKind = "freehand" | "line" | "rectangle" | "box" | "fill";
export const shape = signal<ShapeKind>("freehand");
/** In tiles. */
export const brushSize = signal(1);

/** The tool that changes nothing with a tap. Where liquid can be stirred, a drag does that. */
export const restingTool = computed(
  () => controls.value?.brushes.find(({ stirs }) => stirs)?.id ?? "inspect",
);

/** A scene that has not shown by then was left again at once. */
const MOST_FRAMES = 300;

/** For use from outside the toolbox, which a phone may not have in view. It waits for the page to show `inModel`. */
export async function takeUp(id: string, inModel = model.peek()): Promise<void> {
  for (let frames = 0; model.peek() !== inModel; frames++) {
    if (frames === MOST_FRAMES) return;
    await new Promise(requestAnimationFrame);
  }
  if (isCompact.peek()) pane.value = "edit";
  tool.value = id;
}

export function putDown(): void {
  tool.value = restingTool.peek();
}

/** What the user has put in the brushes' fields. Brushes share a field by its key. */
const entered = signal<Record<string, string>>({});

export const fieldValue = (field: Field): string => entered.value[field.key] ?? field.value;

export function enter(key: string, value: string): void {
  entered.value = { ...entered.peek(), [key]: value };
}

export function tokenOf({ token, fields }: Brush): string {
  return fields.reduce(
    (filled, field) => filled.replace(`{${field.key}}`, () => fieldValue(field)),
    token || (fromPalette.peek()?.token ?? ""),
  );
}

/** Takes up a tile's brush, with its fields to match. */
export function pickUp({ brush, fields }: Picked): void {
  entered.value = { ...entered.peek(), ...Object.fromEntries(fields) };
  tool.value = brush;
}

/** The scene's setting that a brush's field stands in for, such as its liquid. */
export const settingFor = (field: Field): Field | undefined =>
  controls.value?.settings.find(({ key }) => key === field.key);

// When the scene's own liquid changes, the brush goes back to it.
const followed = computed(() => {
  const picked = controls.value?.settings.filter(({ input }) => input.kind === "substance") ?? [];
  return JSON.stringify([opening.value, picked.map(({ value }) => value)]);
});
effect(() => {
  followed.value;
  const settings = controls.peek()?.settings ?? [];
  const kept = Object.entries(entered.peek()).filter(
    ([key]) => !settings.some((setting) => setting.key === key),
  );
  entered.value = Object.fromEntries(kept);
});

// Another model has other brushes.
effect(() => {
  model.value;
  putDown();
});

// On a narrow screen the tools are a tab. A brush that is out of sight is put down.
effect(() => {
  const isHidden = isCompact.value && pane.value !== "edit";
  if (isHidden && tool.peek() !== "select") putDown();
});

type Outline = { shape: ShapeKind; size: number };

const ONE_TILE: Outline = { shape: "freehand", size: 1 };
/** Machines have a shape and size of their own, so that filling a room does not lead to a roomful. */
const holdsMachine = computed(() => brush.value?.builds ?? false);
let otherOutline = ONE_TILE;

function takeOutline(outline: Outline): void {
  shape.value = outline.shape;
  brushSize.value = outline.size;
}

holdsMachine.subscribe(() => {
  const left = { shape: shape.peek(), size: brushSize.peek() };
  takeOutline(otherOutline);
  otherOutline = left;
});

// Another scene starts with a plain brush, in proportion to its map.
effect(() => {
  opening.value;
  const pours = controls.peek()?.brushes.some(({ colour }) => colour);
  const forMatter = {
    ...ONE_TILE,
    size: pours ? clamp(Math.round(map.peek().height / 18), 1, 6) : 1,
  };
  takeOutline(holdsMachine.peek() ? ONE_TILE : forMatter);
  otherOutline = holdsMachine.peek() ? forMatter : ONE_TILE;
});
