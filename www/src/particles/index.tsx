/** All that colliding particles add to the page. */
import { effect } from "@preact/signals";
import { map, picture } from "../engine/state";
import type { Spot } from "../engine/types";
import { moveCursor } from "../events/cursor";
import { pick } from "../events/engine";
import { Picked, Tools } from "../events/panels";
import { SHARED, withGauges } from "../events/shared";
import { Log } from "../events/tables";
import { type ModelUi, stageOf } from "../shell/modelUi";
import { Canvas, type Mode } from "../stage/Canvas";
import { Ghost } from "../stage/Overlay";
import { type Drag, figure, freehand } from "../tools/drags";
import { brush, brushSize, tokenOf, tool } from "../tools/toolState";

const SIZES = { spray: 48, erase: 48 };
const FIGURES: Record<string, "line" | "rectangle"> = {
  wing: "line",
  emitter: "rectangle",
  sink: "rectangle",
};

/** A length in whole tiles, of which about so many `parts` fit across the box. */
const partOfWidth = (parts: number) => Math.max(1, Math.round(map.peek().width / parts));

effect(() => {
  if (stageOf() === "particles")
    brushSize.value = tool.value in SIZES ? Math.min(partOfWidth(16), SIZES.spray) : 1;
});

function beginDrag(from: Spot): Drag {
  const chosen = brush.peek();
  if (!chosen) return { end: (spot, hasMoved) => hasMoved || pick(spot) };
  const kind = FIGURES[chosen.id];
  return kind
    ? figure(from, tokenOf(chosen), kind)
    : freehand(from, tokenOf(chosen), chosen.id === "spray");
}

const MODE: Mode = {
  beginDrag,
  onKeyDown: (event) => moveCursor(event, partOfWidth(50), beginDrag),
  Overlay: () => <div class="overlay">{picture.value && <Ghost view={picture.value.view} />}</div>,
  label:
    "The box. Arrow keys move a cursor, and Enter picks a disc or starts and ends a stroke. The table lists the collisions.",
};

export default {
  ...SHARED,
  Stage: withGauges(
    ({ pane }) => <Canvas pane={pane} mode={MODE} />,
    ["Energy", "Overlaps", "Leaks", "Stale", "Time gained", "Stuck"],
  ),
  Toolbox: () => <Tools about="Pick a disc to follow it; drag to pan" sizes={SIZES} />,
  Inspector: () => (
    <Picked invitation="Pick a disc on the stage, to follow it and to read what it hits in the coming tick." />
  ),
  Table: () => <Log noun="collision" />,
  stageKeys: [
    { keys: ["←", "→", "↑", "↓"], label: "Move the cursor" },
    { keys: ["Shift", "arrow"], label: "Move it by one diameter" },
    { keys: ["Enter"], label: "Pick a disc, or start or end a stroke" },
  ],
} satisfies ModelUi;
