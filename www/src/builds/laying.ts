/** Dragging a pipe or a wire. */
import type { Spot } from "../engine/types";
import { type Drag, freehand } from "../tools/drags";
import { choose, mode, SORTS, sort, token } from "./choice";
import { box } from "./engine";

/** A pipe that starts on a building with ports for only the other fluid becomes one for that. Gives its token. */
async function suitBuildingAt(spot: Spot, inHand?: string): Promise<string | undefined> {
  const standing = (await box.buildings(spot, "now", "game")) ?? [];
  const ids = standing.map(({ tokenStart }) => tokenStart.split("(")[0]);
  const ports = SORTS.flatMap(({ id, poses }) => (ids.includes(id) && poses[0]?.ports) || []);
  const [only, other] = new Set(ports.map(([, line]) => line).filter((line) => line !== "wire"));
  const fitting = SORTS.find(({ layer }) => layer === only);
  if (!only || other || !fitting || only === inHand) return undefined;
  if (sort.peek().layer === inHand) choose(fitting.id);
  return `${fitting.id}()`;
}

export function lay(from: Spot): Drag {
  const chosen = token.peek();
  const begin = (suited?: string) => freehand(from, suited ?? chosen, false, 1);
  if (mode.peek() !== "add" || sort.peek().layer === "wire") return begin();
  const drag = suitBuildingAt(from, sort.peek().layer).then(begin);
  return {
    reach: (spot) => void drag.then((it) => it.reach?.(spot)),
    end: (spot, hasMoved) => void drag.then((it) => it.end?.(spot, hasMoved)),
    cancel: () => void drag.then((it) => it.cancel?.()),
  };
}
