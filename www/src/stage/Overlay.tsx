/** What lies over the picture: outlines, the tile being typed into, and the buttons at the ends. */
import { Plus } from "lucide-preact";
import { resize, select } from "../engine/actions";
import { areaOf, clamp, contains, nearestIn } from "../engine/geometry";
import { details, map, picture } from "../engine/state";
import type { Area, Spot, View } from "../engine/types";
import { MassField } from "../inspector/MassField";
import { agreementLayer } from "../saves/chosen";
import { lazy } from "../shell/lazy";
import { sketch } from "../tools/drags";
import { pasteArea } from "../tools/selectionActions";
import { brush, brushSize, fromPalette, shape, tool } from "../tools/toolState";
import { Button } from "../widgets/Button";
import { place } from "./camera";
import { hovered } from "./gestures";
import { editorOf, entry, stageElement } from "./typing";

const Pins = lazy(async () => (await import("../notes/Notes")).Pins);
const Overview = lazy(async () => (await import("./Overview")).Overview);
const Readout = lazy(async () => (await import("./Readout")).Readout);

export const inPixels = (box: Record<string, number>) =>
  Object.fromEntries(Object.entries(box).map(([side, length]) => [side, `${length}px`]));

export function Overlay({ isFirstPane }: { isFirstPane: boolean }) {
  // The picture's own view, so that outlines never run ahead of it.
  const view = picture.value?.view;
  if (!view) return null;
  const Agreement = agreementLayer.value;
  const Outline = fromPalette.value?.Ghost ?? Ghost;
  return (
    <div class="overlay">
      {Agreement && <Agreement view={view} />}
      <Outline view={view} />
      {isFirstPane && details.value?.notes.some(({ at }) => at) && <Pins view={view} />}
      {isFirstPane && map.value.height > 1 && <Overview view={view} />}
      {isFirstPane && map.value.height > 1 && <Readout view={view} />}
      {map.value.height === 1 && <Ends view={view} />}
      {isFirstPane && <TileEditor view={view} />}
    </div>
  );
}

/** What the tool is about to touch. */
export function Ghost({ view, size = brushSize.value }: { view: View; size?: number }) {
  const drawn = sketch.value;
  const spot = hovered.value;
  if (drawn && "line" in drawn) {
    const [from, to] = drawn.line.map((end) => place(view, areaOf(end))) as [DOMRect, DOMRect];
    const dx = to.left - from.left;
    const dy = to.top - from.top;
    const thickness = view.tile * size;
    const box = {
      left: from.left + view.tile / 2 + dx / 2,
      top: from.top + view.tall / 2 + dy / 2,
      width: Math.hypot(dx, dy) + thickness,
      height: thickness,
    };
    return (
      <div
        class="ghost sketched line"
        style={{ ...inPixels(box), rotate: `${Math.atan2(dy, dx)}rad` }}
      />
    );
  }
  const area =
    drawn?.area ?? (spot && contains(map.value, spot) ? footprint(spot, size) : undefined);
  const isRound = !drawn && brush.value && area && area.width > 2;
  return area ? (
    <div
      class={`ghost ${drawn ? "sketched" : ""} ${isRound ? "round" : ""}`}
      style={inPixels(place(view, area))}
    />
  ) : null;
}

function footprint(spot: Spot, brushWidth: number): Area {
  if (tool.value === "paste") return pasteArea(spot);
  const size =
    brush.value && shape.value !== "fill" && shape.value !== "rectangle" ? brushWidth : 1;
  const back = Math.floor((size - 1) / 2);
  return { x: spot.x - back, y: spot.y - back, width: size, height: size };
}

function Ends({ view }: { view: View }) {
  const { left, top, width, height } = place(view, map.value);
  const gap = Math.min(34, (view.width - width) / 4 + 4, 26 + height / 16);
  return (["left", "right"] as const).map((side) => {
    const x = side === "left" ? left - Math.max(26, gap) : left + width + Math.max(26, gap);
    const style = inPixels({ left: x, top: top + height / 2 });
    return (
      x > 0 &&
      x < view.width && (
        <Button
          key={side}
          class="add-tile"
          style={style}
          icon={Plus}
          label={`Add a tile on the ${side}`}
          look="outline"
          iconOnly
          onClick={() => resize({ [side]: 1 })}
        />
      )
    );
  });
}

/** Where the field of an entry stands, over what it is for. */
export function editorStyle(view: View, area: Area) {
  const box = place(view, area);
  return inPixels({
    left: clamp(box.left + box.width / 2, 100, view.width - 100),
    top: clamp(box.top + box.height / 2 - 36, 0, view.height - 80),
  });
}

function TileEditor({ view }: { view: View }) {
  const own = entry.value;
  if (own?.place !== "stage") return null;
  const moveOn = (by: number) =>
    select(areaOf(nearestIn(map.peek(), { ...own.spot, x: own.spot.x + by })));
  return (
    <div key={own.number} class="tile-editor" style={editorStyle(view, areaOf(own.spot))}>
      <MassField spot={own.spot} editor={{ ...editorOf(own, stageElement), moveOn }} />
    </div>
  );
}
