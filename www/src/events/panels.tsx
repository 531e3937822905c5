/** The side panels of a model of events. */
import { box } from "../engine/client";
import { controls, moment, selectedSpot } from "../engine/state";
import type { Spot } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Story } from "../inspector/Story";
import { precision } from "../shell/preferences";
import { Settings } from "../tools/SceneSettings";
import { BrushSize } from "../tools/Shapes";
import { BrushField, EditMode, ToolButton } from "../tools/Toolbox";
import { brush } from "../tools/toolState";

interface ToolsProps {
  /** What the Inspect tool does here. */
  about: string;
  /** The largest size of each brush that has one. */
  sizes: Record<string, number>;
  sizeLabel?: string;
}

export function Tools({ about, sizes, sizeLabel }: ToolsProps) {
  const largest = sizes[brush.value?.id ?? ""] ?? 1;
  return (
    <div class="toolbox">
      <section>
        <h2>Tools</h2>
        <div class="tool-grid dense">
          <ToolButton id="inspect" label="Inspect" shortcut="v" />
          {controls.value?.brushes.map((each) => (
            <ToolButton key={each.id} {...each} />
          ))}
        </div>
        <p class="faint">{brush.value?.about ?? about}.</p>
        {brush.value?.fields.map((field) => (
          <BrushField key={field.key} field={field} />
        ))}
        {largest > 1 && <BrushSize most={largest} label={sizeLabel} />}
      </section>
      <EditMode />
      <Settings />
    </div>
  );
}

export function Picked({ invitation }: { invitation: string }) {
  const spot = selectedSpot.value;
  return spot ? (
    <Report spot={spot} />
  ) : (
    <>
      <h2>Nothing picked</h2>
      <p class="faint">{invitation}</p>
    </>
  );
}

function Report({ spot }: { spot: Spot }) {
  const key = `${moment.value}/${spot.x}/${spot.y}`;
  const report = useAnswer(key, () => box.tile(spot, precision.peek()));
  return report ? <Story name={report.label} report={report} /> : null;
}
