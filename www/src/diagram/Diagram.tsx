/** The stage of a diagram. The engine draws it; what is being dragged or typed lies over that. */
import { useEffect, useMemo } from "preact/hooks";
import type { Part, Property } from "../../generated/tanks";
import { sameSpot } from "../engine/geometry";
import { extent, moment, picture, status, when } from "../engine/state";
import type { View } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { Canvas, type Mode } from "../stage/Canvas";
import { place } from "../stage/camera";
import { hovered } from "../stage/gestures";
import { editorStyle, inPixels } from "../stage/Overlay";
import { type Entry, editorOf, entry, stageElement } from "../stage/typing";
import { TextField } from "../widgets/TextField";
import { beginDrag, dragged, linkingFrom, making, onKeyDown } from "./editing";
import { box, change, middleOf, NODES, partAt, parts, snapped } from "./parts";
import "./diagram.css";

const MODE: Mode = {
  beginDrag,
  onKeyDown,
  Overlay,
  label:
    "The diagram. Arrow keys pick a tank or a link, Enter uses the tool, and digits type over its first number. The table holds the same numbers.",
};

export function Diagram() {
  // A closed breach invites a tap, and a recorded edit may open it.
  const latest = useAnswer(moment.value, async () => (extent.peek() ? box.parts() : undefined));
  useEffect(() => {
    parts.value = latest ?? [];
  }, [latest]);
  return <Canvas mode={MODE} />;
}

function Overlay() {
  const view = picture.value?.view;
  if (!view) return null;
  const drag = dragged.value;
  const square = hovered.value;
  const from = linkingFrom.value;
  const own = entry.value;
  const part = parts.value.find(({ spot }) => sameSpot(spot, own?.spot));
  const under = square && partAt(square);
  const isLinking = making.value.sort === "link";
  const placing = making.value.sort === "node" && square && !under && snapped(square);
  const landing = placing
    ? { x: placing.x - 6, y: placing.y - 5, width: 12, height: 10 }
    : drag &&
      !isLinking && {
        ...drag.part.body,
        x: drag.to.x - drag.part.body.width / 2,
        y: drag.to.y - drag.part.body.height / 2,
      };
  const start = drag?.part ?? from;
  const end = drag?.to ?? square;
  const point = ({ x, y }: { x: number; y: number }) =>
    `${view.left + x * view.tile},${view.bottom - y * view.tile}`;
  return (
    <div class="overlay">
      {under?.spot.y === NODES && (
        <div class="ghost part" style={inPixels(place(view, under.body))} />
      )}
      {from && <div class="ghost sketched part" style={inPixels(place(view, from.body))} />}
      {landing && <div class="ghost sketched part" style={inPixels(place(view, landing))} />}
      {isLinking && start && end && (
        <svg class="thread" aria-hidden="true">
          <polyline points={`${point(middleOf(start))} ${point(end)}`} />
        </svg>
      )}
      {status.value && parts.value.length === 0 && (
        <p class="empty-diagram">Pick Tank, and click here to place one.</p>
      )}
      {own && part && <PartEditor key={own.number} own={own} part={part} view={view} />}
    </div>
  );
}

const firstNumber = (properties: Property[] | undefined) =>
  properties?.find(({ field }) => field.input.kind !== "switch" && field.input.kind !== "choice");

/** The part's first number, in place. The field takes keys before it knows which number that is. */
function PartEditor({ own, part, view }: { own: Entry; part: Part; view: View }) {
  const asked = useMemo(() => box.properties(part.spot, when.peek()).then(firstNumber), []);
  const property = useAnswer("", () => asked);
  const commit = async (text: string) => {
    const found = property ?? (await asked);
    return found ? change(part.name, found, text) : `${part.name} has no number to type over`;
  };
  return (
    <div class="tile-editor" style={editorStyle(view, part.body)}>
      <TextField
        label={`${property?.label ?? "Value"} of ${part.name}`}
        value={property?.field.value ?? ""}
        editor={editorOf(own, stageElement)}
        commit={commit}
      />
    </div>
  );
}
