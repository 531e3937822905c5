/** What the tools do, in three dimensions and from above alike. */
import { signal } from "@preact/signals";
import { edit, orComplain } from "../engine/actions";
import { between, nearestIn } from "../engine/geometry";
import { map } from "../engine/state";
import type { Spot } from "../engine/types";
import { box, pick } from "../events/engine";
import { cut } from "../stage/camera";
import { type Drag, sketched } from "../tools/drags";
import { brush, brushSize, tokenOf, tool } from "../tools/toolState";

/** x, y and z. */
export type Cube = [number, number, number];
/** Opposite corners. */
export type Span = [Cube, Cube];

/** The most layers that a tool can work on at once. The others work on one cube. */
export const LAYERS = { dig: 8, wall: 8, roof: 8, short: 1, bars: 8, pour: 8 };

/** Of the map, in x, y and z. */
export const size = signal<Cube>([1, 1, 1]);

/** Seen from above, z runs down the picture. */
const zOf = ({ y }: Spot): number => map.peek().height - 1 - y;

/** What the tool touches when it is dragged from a cube to a column: a hole goes down, and all else up. */
export function spanOf(from: Cube, [x, z]: [number, number]): Span {
  const id = tool.peek();
  if (!(id in LAYERS)) return [from, from];
  const more = Math.min(brushSize.peek(), LAYERS[id as keyof typeof LAYERS]) - 1;
  return [from, [x, Math.max(0, from[1] + (id === "dig" ? -more : more)), z]];
}

export function applyTool([from, to]: Span): void {
  const chosen = brush.peek();
  const part = `${from.join()} to ${to.join()}`;
  if (chosen) void orComplain(edit({ adjust: { part, key: "put", value: tokenOf(chosen) } }));
}

/** The cube at which the tool starts in a column. */
export async function footIn(tile: Spot): Promise<Cube | undefined> {
  const [y, isTaken] = (await box.ground(tile.x, zOf(tile), cut.peek().layer)) ?? [];
  if (y === undefined) return undefined;
  return [tile.x, tool.peek() === "dig" && !isTaken ? Math.max(0, y - 1) : y, zOf(tile)];
}

/** For the view from above, and for the keyboard. */
export function beginDrag(from: Spot): Drag {
  if (!brush.peek()) return { end: (spot, hasMoved) => hasMoved || pick(spot) };
  const finish = async (to: Spot) => {
    const foot = await footIn(from);
    const end = nearestIn(map.peek(), to);
    if (foot) applyTool(spanOf(foot, [end.x, zOf(end)]));
  };
  if (!(tool.peek() in LAYERS)) return { end: (to, hasMoved) => hasMoved || finish(to) };
  return sketched((to) => ({ area: between(from, to) }), finish);
}
