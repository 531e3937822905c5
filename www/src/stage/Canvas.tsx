import { effect } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { picture, selectedSpot } from "../engine/state";
import { beginDrag } from "../tools/drags";
import { tool } from "../tools/toolState";
import { stageSize } from "./camera";
import { listenForGestures } from "./gestures";
import { onStageKey } from "./keys";
import { Overlay } from "./Overlay";
import { beginEntry } from "./typing";

/** What the stage does with pointers and keys, and what lies over its picture. */
export interface Mode {
  beginDrag: typeof beginDrag;
  onKeyDown: (event: KeyboardEvent) => void;
  Overlay: FunctionComponent<{ isFirstPane: boolean }>;
  label: string;
}

const ON_MAP: Mode = {
  beginDrag,
  onKeyDown: onStageKey,
  Overlay,
  label:
    "The map. Arrow keys pick a tile, and digits type a mass into it. The table holds the same numbers.",
};

/** One pane's picture. All panes are of one size and share a camera, which the first one sets. */
export function Canvas({ pane = 0, mode = ON_MAP }: { pane?: number; mode?: Mode }) {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = element.current as HTMLCanvasElement;
    const measure = () => {
      const { width, height } = canvas.getBoundingClientRect();
      if (canvas.isConnected && pane === 0)
        stageSize.value = { width, height, density: devicePixelRatio };
    };
    new ResizeObserver(measure).observe(canvas);
    // A move to another monitor changes the density and nothing else.
    const watchDensity = () => {
      measure();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, {
        once: true,
      });
    };
    watchDensity();
    listenForGestures(canvas, mode.beginDrag);
    return effect(() => {
      const bitmap = picture.value?.bitmaps[pane];
      if (!bitmap?.width) return;
      if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
      if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
      // For tests, which have no other way to find a tile on a canvas.
      canvas.dataset.view = JSON.stringify(picture.value?.view);
      canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
    });
  }, []);
  return (
    <div class="stage-view">
      <canvas
        ref={element}
        id={pane === 0 ? "stage" : undefined}
        class={tool.value === "inspect" ? "" : "painting"}
        tabIndex={pane === 0 ? 0 : -1}
        aria-label={mode.label}
        onKeyDown={mode.onKeyDown}
        onDblClick={() => {
          const spot = selectedSpot.peek();
          if (spot && tool.peek() === "inspect") beginEntry("stage", spot);
        }}
      />
      <mode.Overlay isFirstPane={pane === 0} />
    </div>
  );
}
