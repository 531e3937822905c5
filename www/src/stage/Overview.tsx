/** The whole of a large map in a corner, while the stage shows only a part of it. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { box } from "../engine/client";
import { clamp } from "../engine/geometry";
import { map, moment, paneCount } from "../engine/state";
import type { View } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { centreOn, place, tilesIn } from "./camera";
import { inPixels } from "./Overlay";
import "./overview.css";

/** A smaller map is taken in at a glance. */
const LEAST_TILES = 1500;

export function Overview({ view }: { view: View }) {
  const tiles = map.value.width * map.value.height;
  const seen = tilesIn(view);
  const isInPart = seen.width * seen.height < 0.7 * tiles;
  return paneCount.value === 0 && tiles >= LEAST_TILES && isInPart ? <Minimap view={view} /> : null;
}

function Minimap({ view }: { view: View }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = clamp(Math.min(view.width, view.height) / 3.6, 70, 150);
  const tile = room / Math.max(map.value.width, map.value.height);
  const [width, height] = [map.value.width * tile, map.value.height * tile];
  const small = {
    ...view,
    width,
    height,
    tile,
    tall: tile,
    left: 0,
    bottom: height,
    selection: undefined,
    overlay: "",
  };
  const bitmap = useAnswer(`${moment.value}/${room}/${view.dark}`, () => box.drawOverview(small));
  useLayoutEffect(() => {
    if (!bitmap?.width || !canvas.current) return;
    Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
    canvas.current.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
  }, [bitmap]);
  const goThere = ({ buttons, offsetX, offsetY }: PointerEvent) => {
    if (buttons) centreOn({ x: offsetX / tile, y: (height - offsetY) / tile });
  };
  return (
    <div
      class="overview"
      style={inPixels({ width, height })}
      title="The whole map. Click to go there"
    >
      <canvas ref={canvas} onPointerDown={goThere} onPointerMove={goThere} />
      <div style={inPixels(place(small, tilesIn(view)))} />
    </div>
  );
}
