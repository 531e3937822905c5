/** The inspector's account of each building, pipe and wire in a tile, with its settings. */
import type { BuildingReport } from "../../generated/oni_full";
import { paint } from "../engine/actions";
import { areaOf } from "../engine/geometry";
import { moment, when } from "../engine/state";
import type { Field, Spot } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { PaintButtons, ReasonCard } from "../inspector/Story";
import { precision } from "../shell/preferences";
import { FieldInput } from "../tools/FieldInput";
import { box } from "./engine";
import "./builds.css";

export function Buildings({ spot }: { spot: Spot }) {
  const key = `${moment.value}/${spot.x}/${spot.y}/${when.value}/${precision.value}`;
  const reports = useAnswer(key, () => box.buildings(spot, when.peek(), precision.peek())) ?? [];
  return (
    <>
      {reports.map((report) => (
        <Building key={`${report.tokenStart}/${report.origin.x}/${report.origin.y}`} {...report} />
      ))}
    </>
  );
}

function Building({
  name,
  origin,
  state,
  reasons,
  settings,
  moreSettings,
  tokenStart,
  actions,
}: BuildingReport) {
  const input = (field: Field) => (
    <FieldInput
      key={field.key}
      field={field}
      set={(value) => paint(areaOf(origin), `${tokenStart}${field.key}=${value})`)}
    />
  );
  return (
    <section class="building-report" aria-label={name}>
      <h2>
        {name}{" "}
        <span>
          at {origin.x}, {origin.y}
        </span>
      </h2>
      {state && <p>{state}</p>}
      <div class="reasons">
        {reasons.map((reason) => (
          <ReasonCard key={reason.what} reason={reason} />
        ))}
      </div>
      {settings.map(input)}
      <details>
        <summary>More of the {name}</summary>
        <div>
          {moreSettings.map(input)}
          <div class="selection-actions">
            <PaintButtons spot={origin} actions={actions} />
          </div>
        </div>
      </details>
    </section>
  );
}
