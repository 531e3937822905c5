/** Turns pointers and the wheel on the stage into pans, zooms and uses of the tool. */
import { signal } from "@preact/signals";
import { sameSpot } from "../engine/geometry";
import type { Spot } from "../engine/types";
import { isEmbedded } from "../shell/embedding";
import type { Drag } from "../tools/drags";
import { panBy, spotAt, view, zoomBy } from "./camera";

/** A pointer that moves fewer pixels than this has only tapped. */
export const TAP_SLOP = 5;

export const hovered = signal<Spot | undefined>(undefined);

/** A finger cannot hover, so its last tap stands in, until it comes down again. */
export const tapped = signal<Spot | undefined>(undefined);

type Point = { x: number; y: number };

export function listenForGestures(surface: HTMLElement, beginDrag: (from: Spot) => Drag): void {
  const pointers = new Map<number, Point>();
  /** The first pointer's gesture, until a second one turns it into a pinch. */
  let gesture: { from: Point; last: Spot; drag: Drag | undefined; hasMoved: boolean } | undefined;

  const pointOf = (event: MouseEvent): Point => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const spotOf = ({ x, y }: Point): Spot => {
    const current = view.peek();
    return current ? spotAt(current, x, y) : { x: -1, y: -1 };
  };

  surface.addEventListener("pointerdown", (event) => {
    // Captured, a stroke that leaves the stage still ends.
    surface.setPointerCapture(event.pointerId);
    const from = pointOf(event);
    tapped.value = undefined;
    pointers.set(event.pointerId, from);
    gesture?.drag?.cancel?.();
    const drag = pointers.size === 1 && event.button === 0 ? beginDrag(spotOf(from)) : undefined;
    gesture = { from, last: spotOf(from), drag, hasMoved: false };
    // A finger waits, since it may be the first half of a pinch.
    if (event.pointerType !== "touch") drag?.reach?.(gesture.last);
  });

  surface.addEventListener("pointermove", (event) => {
    const old = pointers.get(event.pointerId);
    const point = pointOf(event);
    const spot = spotOf(point);
    if (event.pointerType !== "touch" && !sameSpot(hovered.peek(), spot)) hovered.value = spot;
    if (!old || !gesture) return;
    gesture.hasMoved ||= Math.hypot(point.x - gesture.from.x, point.y - gesture.from.y) > TAP_SLOP;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const spread = ({ x, y }: Point) => Math.max(1, Math.hypot(x - other.x, y - other.y));
      panBy((point.x - old.x) / 2, (point.y - old.y) / 2);
      zoomBy(spread(point) / spread(old), (point.x + other.x) / 2, (point.y + other.y) / 2);
    } else if (gesture.drag?.reach) {
      if (!sameSpot(gesture.last, spot)) gesture.drag.reach(spot);
      gesture.last = spot;
    } else if (gesture.hasMoved) {
      panBy(point.x - old.x, point.y - old.y);
    } else {
      return;
    }
    pointers.set(event.pointerId, point);
  });

  const release = (event: PointerEvent) => {
    if (!pointers.delete(event.pointerId) || !gesture) return;
    const { drag, last, hasMoved } = gesture;
    if (event.pointerType === "touch" && drag && !hasMoved) tapped.value = last;
    if (event.type === "pointerup") drag?.end?.(last, hasMoved);
    else drag?.cancel?.();
    gesture = pointers.size > 0 ? { ...gesture, drag: undefined } : undefined;
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("pointerleave", () => {
    hovered.value = undefined;
  });
  // With text selected round it, the browser would drag the picture and end the stroke.
  surface.addEventListener("dragstart", (event) => event.preventDefault());
  surface.addEventListener("contextmenu", (event) => event.preventDefault());

  const onWheel = (event: WheelEvent) => {
    // In a post, a plain wheel scrolls the post.
    if (isEmbedded && !event.ctrlKey) return;
    event.preventDefault();
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    const { x, y } = pointOf(event);
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) panBy(-event.deltaX * scale, 0);
    // A touchpad's pinch arrives as a small wheel with Ctrl.
    else zoomBy(Math.exp(-event.deltaY * scale * (event.ctrlKey ? 0.01 : 0.002)), x, y);
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}
