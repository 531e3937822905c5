import { typeInto } from "../engine/actions";
import { box } from "../engine/client";
import { details, heat, map, moment, selectedSpot, selection } from "../engine/state";
import type { Spot } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { lazy } from "../shell/lazy";
import { slot } from "../shell/modelUi";
import { precision } from "../shell/preferences";
import { TextField } from "../widgets/TextField";
import { MassField, TemperatureField } from "./MassField";
import { PaintButtons, Story } from "./Story";
import "./inspector.css";

const SelectionPanel = lazy(async () => (await import("./SelectionPanel")).SelectionPanel);
const Buildings = lazy(async () => (await import("../builds/Buildings")).Buildings);

const Body = slot("Inspector", () => {
  const spot = selectedSpot.value;
  if (spot) return <TileStory spot={spot} />;
  if (selection.value) return <SelectionPanel area={selection.value} />;
  return (
    <>
      <h2>No tile picked</h2>
      <p class="faint">
        Pick a tile on the stage or in the table, to read what flows in and out of it in the coming
        tick, and why.
      </p>
    </>
  );
});

export const Inspector = () => (
  <div class="inspector">
    <Body />
  </div>
);

function TileStory({ spot }: { spot: Spot }) {
  const key = `${moment.value}/${spot.x}/${spot.y}/${precision.value}`;
  const report = useAnswer(key, () => box.tile(spot, precision.peek()));
  if (!report) return null;
  return (
    <>
      {details.value?.hasBuildings && <Buildings spot={spot} />}
      <Story name={`Tile ${report.label}`} report={report}>
        <PaintButtons spot={spot} actions={report.explanation.actions} />
      </Story>
      <div class="tile-fields" key={`${spot.x}/${spot.y}`}>
        {heat.value && <TemperatureField spot={spot} />}
        <MassField spot={spot} />
        {(map.value.height > 1 || report.picked?.isBuilding !== false) && (
          <TextField
            label="As text"
            about="The tile as a scenario file writes it. Type over it to change an element or a rate."
            value={report.token}
            commit={(text) => typeInto(spot, text)}
          />
        )}
      </div>
    </>
  );
}
