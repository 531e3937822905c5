import { Lightbulb, Scan, TriangleAlert, ZoomIn, ZoomOut } from "lucide-preact";
import { follow } from "../engine/actions";
import {
  canBuild,
  controls,
  details,
  heat,
  lesson,
  map,
  paneCount,
  picture,
  status,
} from "../engine/state";
import { isEmbedded } from "../shell/embedding";
import { lazy } from "../shell/lazy";
import { isMap, slot } from "../shell/modelUi";
import { isCompact } from "../shell/preferences";
import { InHand, showsInHand } from "../tools/InHand";
import { SHELL_TOOLS } from "../tools/shellTools";
import { drawingBrush, tool } from "../tools/toolState";
import { Button } from "../widgets/Button";
import { Select } from "../widgets/Choices";
import { Canvas } from "./Canvas";
import { chosenOverlay, fit, isMoved, overlay, zoomBy } from "./camera";
import "./stage.css";

const Comparison = lazy(async () => (await import("../compare/Comparison")).Comparison);

const HeatKey = lazy(async () => (await import("../heat/HeatKey")).HeatKey);

const LockCheck = lazy(async () => (await import("../ask/LockCheck")).LockCheck);
const TickNotes = lazy(async () => (await import("../notes/Notes")).TickNotes);

/** A row of so few tiles is always in view, with nothing to zoom in on. */
const SHORT_ROW = 9;

const Picture = slot("Stage", () => (paneCount.value > 0 ? <Comparison /> : <Canvas />));

export function Stage() {
  const isShortRow =
    isMap() && map.value.height === 1 && map.value.width <= SHORT_ROW && !isMoved.value;
  // A pinch zooms, and the room is needed.
  const hasZoom = !isShortRow && !(canBuild.value && isCompact.value);
  return (
    <section class="stage" aria-label="Stage">
      <Hint />
      {details.value?.notes.some(({ at, tick }) => !at || tick > 0) && <TickNotes />}
      <Picture />
      {heat.value && <HeatKey />}
      <div class="stage-foot">
        {showsInHand() ? <InHand /> : <PictureKey />}
        {canBuild.value && !isEmbedded && <LockCheck />}
        <Select
          label="Overlay"
          value={overlay.value}
          choices={controls.value?.overlays ?? []}
          choose={(id) => {
            chosenOverlay.value = id;
          }}
        />
        {hasZoom && (
          <Button
            icon={ZoomOut}
            label="Zoom out"
            keys="-"
            iconOnly
            onClick={() => zoomBy(1 / 1.4)}
          />
        )}
        {hasZoom && (
          <Button icon={ZoomIn} label="Zoom in" keys="+" iconOnly onClick={() => zoomBy(1.4)} />
        )}
        {!isShortRow && <Button icon={Scan} label="Fit the map" keys="F" iconOnly onClick={fit} />}
      </div>
    </section>
  );
}

function advice(): string {
  if (isEmbedded && details.value?.title) return details.value.title;
  const shellTool = canBuild.value && SHELL_TOOLS.slice(1).find(({ id }) => id === tool.value);
  const inHand = drawingBrush.value ?? shellTool;
  if (inHand) return `${inHand.about}.`;
  if (status.value?.ledger.accounts.length === 0)
    return `Take a tool${isCompact.value ? " from the Edit tab" : ""} and draw, then press Play.`;
  return canBuild.value
    ? "Press Play, and pick any tile or building to read what it does and why."
    : "Press Step to move one tick, and pick anything to read why it changes.";
}

function Hint() {
  const { suggestion, cautions = [] } = status.value ?? {};
  // Words that came and went would move the map under the hand that draws.
  const holdsStill = drawingBrush.value !== undefined && (canBuild.value || !details.value?.scene);
  return (
    <div class={`hints ${holdsStill ? "still" : ""}`}>
      <p hidden={lesson.value !== undefined || (holdsStill && cautions.length > 0)}>
        <Lightbulb size={16} aria-hidden />
        {details.value?.scene?.watch ?? advice()}
      </p>
      {paneCount.value === 0 &&
        cautions.map((caution) => (
          <p key={caution} class="caution">
            <TriangleAlert size={16} aria-hidden />
            {caution}
            {suggestion?.caution === caution && (
              <Button label={suggestion.label} look="outline" onClick={() => follow(suggestion)} />
            )}
          </p>
        ))}
    </div>
  );
}

const PictureKey = () => (
  <p class="picture-key">{paneCount.value === 0 && picture.value?.keys[0]}</p>
);
