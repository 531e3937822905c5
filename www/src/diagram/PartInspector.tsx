/** A tank or a link: what can be changed about it, and what it does in the coming tick. */
import { Trash2 } from "lucide-preact";
import { extent, moment, selectedSpot, when } from "../engine/state";
import type { Spot } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { ReasonCard } from "../inspector/Story";
import { precision } from "../shell/preferences";
import { FieldInput } from "../tools/FieldInput";
import { Button } from "../widgets/Button";
import { box, change, remove } from "./parts";

export function PartInspector() {
  const spot = selectedSpot.value;
  return spot ? (
    <Story key={`${spot.x}/${spot.y}`} spot={spot} />
  ) : (
    <>
      <h2>Nothing picked</h2>
      <p class="faint">
        Pick a tank or a link, to change it and to read what it does in the coming tick.
      </p>
    </>
  );
}

/** Seven figures are plenty to read, unless all are asked for. */
function shortened(text: string): string {
  return precision.value === "game" && /^\d*\.\d{7,}(e.*)?$/.test(text)
    ? String(Number(Number(text).toPrecision(7)))
    : text;
}

function Story({ spot }: { spot: Spot }) {
  const ask = async () =>
    extent.peek() &&
    Promise.all([box.tile(spot, precision.peek()), box.properties(spot, when.peek())]);
  const [report, properties = []] =
    useAnswer(`${moment.value}/${precision.value}/${when.value}`, ask) ?? [];
  if (!report?.token) return null;
  const { before, reasons, after } = report.explanation;
  const inputs = (forStart: boolean) =>
    properties
      .filter(({ isForStart }) => isForStart === forStart)
      .map((property) => {
        const { key, label, field } = property;
        const value = field.input.kind === "number" ? shortened(field.value) : field.value;
        return (
          <FieldInput
            key={key}
            field={{ ...field, label, value }}
            set={(text) => change(report.token, property, text)}
          />
        );
      });
  return (
    <>
      <h2 class="part-name">
        {report.token}{" "}
        <span>
          tick {report.tick} to {report.tick + 1}
        </span>
      </h2>
      <p class="state">{before}</p>
      <div class="properties">{inputs(false)}</div>
      <div class="reasons">
        {reasons.map((reason) => (
          <ReasonCard key={reason.what} reason={reason} />
        ))}
      </div>
      {after && <p class="state">{after}</p>}
      <div class="properties tile-fields">
        <h3>Changes the start</h3>
        {inputs(true)}
        <Button
          icon={Trash2}
          label="Remove"
          look="outline"
          keys="Delete"
          onClick={() => remove({ name: report.token })}
        />
      </div>
    </>
  );
}
