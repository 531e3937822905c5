/** A place on the stage that the keyboard moves, in place of a pointer. */
import { effect, signal } from "@preact/signals";
import { select } from "../engine/actions";
import { areaOf, nearestIn } from "../engine/geometry";
import { map, opening } from "../engine/state";
import type { Spot } from "../engine/types";
import { reveal } from "../stage/camera";
import { hovered } from "../stage/gestures";
import { ARROWS } from "../stage/keys";
import type { Drag } from "../tools/drags";
import { tool } from "../tools/toolState";

/** A drag that Enter has begun, and that the next Enter ends. */
const held = signal<Drag | undefined>(undefined);

// It belongs to the tool and the scene with which it was begun.
effect(() => {
  tool.value;
  opening.value;
  held.peek()?.cancel?.();
  held.value = undefined;
});

/** Arrows move it by `stride` tiles, or by one with Shift. */
export function moveCursor(
  event: KeyboardEvent,
  stride: number,
  beginDrag: (from: Spot) => Drag,
): void {
  const arrow = ARROWS[event.key];
  const area = map.peek();
  const drag = held.peek();
  const at = nearestIn(area, hovered.peek() ?? { x: area.width >> 1, y: area.height >> 1 });
  if (arrow) {
    const step = event.shiftKey ? 1 : stride;
    const next = nearestIn(area, { x: at.x + arrow[0] * step, y: at.y + arrow[1] * step });
    hovered.value = next;
    reveal(areaOf(next));
    drag?.reach?.(next);
  } else if (event.key === "Enter") {
    const begun = drag ?? beginDrag(at);
    held.value = !drag && begun.reach ? begun : undefined;
    if (held.peek()) begun.reach?.(at);
    else begun.end?.(at, false);
  } else if (event.key === "Escape") {
    if (drag) drag.cancel?.();
    else select(undefined);
    held.value = undefined;
  } else {
    return;
  }
  event.preventDefault();
}
