/** Picking, digging and building by pointer. Whatever the tool does not take turns the camera. */
import { effect, signal } from "@preact/signals";
import { MOUSE, Plane, TOUCH, Vector3 } from "three";
import { select } from "../engine/actions";
import { areaOf, clamp } from "../engine/geometry";
import { TAP_SLOP } from "../stage/gestures";
import { brush, tool } from "../tools/toolState";
import { applyTool, type Cube, LAYERS, type Span, size, spanOf } from "./aim";
import type { Viewer } from "./viewer";

/** What the tool is about to touch. */
export const aimed = signal<Span | undefined>(undefined);

/** Gives the function that ends it. */
export function listenForPointing(canvas: HTMLCanvasElement, viewer: Viewer): () => void {
  let press: { event: PointerEvent; cube: Cube | undefined; height: number } | undefined;
  const drags = () => tool.peek() in LAYERS;

  const cubeUnder = (event: PointerEvent): Cube | undefined => {
    const found = viewer.diorama.cast(viewer.rayThrough(event), !brush.peek());
    const cube = brush.peek() && tool.peek() !== "dig" ? found?.before : found?.hit;
    return cube?.every((along, axis) => along >= 0 && along < (size.peek()[axis] ?? 0))
      ? cube
      : undefined;
  };
  const hasMoved = (event: PointerEvent) =>
    !press ||
    Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > TAP_SLOP;
  /** A drag stays at the height at which it began. */
  const spanTo = (event: PointerEvent): Span | undefined => {
    const from = press ? press.cube : cubeUnder(event);
    if (!from || !press || !hasMoved(event)) return from && spanOf(from, [from[0], from[2]]);
    const point = viewer
      .rayThrough(event)
      .ray.intersectPlane(new Plane(new Vector3(0, -1, 0), press.height), new Vector3());
    const [width, , depth] = size.peek();
    return point && drags()
      ? spanOf(from, [
          clamp(Math.floor(point.x), 0, width - 1),
          clamp(Math.floor(point.z), 0, depth - 1),
        ])
      : undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    const cube = cubeUnder(event);
    const height = (cube?.[1] ?? 0) + (tool.peek() === "dig" ? 1 : 0);
    // A second finger turns the gesture into a move of the camera.
    press = event.isPrimary && event.button === 0 ? { event, cube, height } : undefined;
    aimed.value = undefined;
  });
  canvas.addEventListener("pointermove", (event) => {
    aimed.value = brush.peek() && (press || event.buttons === 0) ? spanTo(event) : undefined;
  });
  canvas.addEventListener("pointerup", (event) => {
    const span = press && spanTo(event);
    const cube = press?.cube;
    if (brush.peek() && span) applyTool(span);
    else if (!brush.peek() && !hasMoved(event))
      select(cube && areaOf({ x: cube[0], y: cube[1] * size.peek()[2] + cube[2] }));
    press = undefined;
    aimed.value = undefined;
  });
  for (const type of ["pointercancel", "pointerleave"]) {
    canvas.addEventListener(type, () => {
      press = undefined;
      aimed.value = undefined;
    });
  }
  return effect(() => {
    const isDrawing = tool.value in LAYERS;
    viewer.controls.mouseButtons = {
      LEFT: isDrawing ? null : MOUSE.ROTATE,
      MIDDLE: MOUSE.PAN,
      RIGHT: isDrawing ? MOUSE.ROTATE : MOUSE.PAN,
    };
    viewer.controls.touches = {
      ONE: isDrawing ? null : TOUCH.ROTATE,
      TWO: isDrawing ? TOUCH.DOLLY_ROTATE : TOUCH.DOLLY_PAN,
    };
  });
}
