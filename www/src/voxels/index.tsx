/** All that a world of cubes adds to the page. The library for three dimensions loads only when it is used. */
import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { details, opening, picture } from "../engine/state";
import { moveCursor } from "../events/cursor";
import { box } from "../events/engine";
import { Picked, Tools } from "../events/panels";
import { SHARED, withGauges } from "../events/shared";
import { Log } from "../events/tables";
import { lazy } from "../shell/lazy";
import type { ModelUi } from "../shell/modelUi";
import { notify } from "../shell/notices";
import { Canvas, type Mode } from "../stage/Canvas";
import { cut } from "../stage/camera";
import { Ghost } from "../stage/Overlay";
import { Segments } from "../widgets/Choices";
import { beginDrag, type Cube, LAYERS, size } from "./aim";
import "./voxels.css";

const Solid = lazy(async () => (await import("./Solid")).Solid);

const VIEWS = [
  { id: "solid", label: "3-D" },
  { id: "above", label: "From above" },
] as const;

const view = signal<"solid" | "above">("solid");

const FROM_ABOVE: Mode = {
  beginDrag,
  onKeyDown: (event) => moveCursor(event, 1, beginDrag),
  Overlay: () => (
    <div class="overlay">{picture.value && <Ghost view={picture.value.view} size={1} />}</div>
  ),
  label:
    "The world from above. Arrow keys move a cursor, and Enter picks a cube or uses the tool. The table lists the draws.",
};

function fallBack(): void {
  if (view.peek() === "solid")
    notify("WebGL is not available, so the world is shown from above. Nothing is lost.");
  view.value = "above";
}

function cutAt(layer: number | undefined): void {
  cut.value = { ...cut.peek(), layer };
}

effect(() => {
  opening.value;
  cutAt(undefined);
});

function ViewBar() {
  useEffect(() => {
    void box.size().then((found) => {
      if (found?.length) size.value = [...found] as Cube;
    });
  }, [details.value]);
  const top = size.value[1] - 1;
  const layer = Math.min(cut.value.layer ?? top, top);
  const choose = (id: typeof view.value) => {
    view.value = id;
  };
  return (
    <div class="view-bar">
      <Segments label="View" value={view.value} choices={VIEWS} choose={choose} />
      <label title="Hides all that is higher, to look into caves and cellars">
        <span>{layer === top ? "No cut" : `Cut at ${layer}`}</span>
        <span class="track">
          <input
            type="range"
            aria-label="Cut at height"
            min={0}
            max={top}
            value={layer}
            style={{ "--at": layer / Math.max(1, top) }}
            onInput={({ currentTarget: { valueAsNumber } }) =>
              cutAt(valueAsNumber < top ? valueAsNumber : undefined)
            }
          />
        </span>
      </label>
    </div>
  );
}

const Picture = ({ pane }: { pane: number }) =>
  view.value === "solid" ? (
    <Solid pane={pane} onFailure={fallBack} />
  ) : (
    <Canvas pane={pane} mode={FROM_ABOVE} />
  );

export default {
  ...SHARED,
  Stage: withGauges(Picture, ["Wet cubes", "Active", "Flowing out"], ViewBar),
  Toolbox: () => (
    <Tools
      about="Pick a cube to see its way to its source; drag to look round"
      sizes={LAYERS}
      sizeLabel="Layers"
    />
  ),
  Inspector: () => (
    <Picked invitation="Pick a wet cube, to see its path to its source and to read what it gives and gets in the coming cycle." />
  ),
  Table: () => <Log noun="draw" />,
  stageKeys: [
    { keys: ["←", "→", "↑", "↓"], label: "Move the cursor" },
    { keys: ["Enter"], label: "Pick a cube, or start or end a box" },
    { keys: ["Alt", "arrow"], label: "Turn the view" },
  ],
} satisfies ModelUi;
