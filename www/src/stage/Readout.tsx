/** What the tile under the pointer holds, or the one that was tapped. */
import { effect } from "@preact/signals";
import { box } from "../engine/client";
import { areaOf, clamp, contains } from "../engine/geometry";
import { map, moment, opening, paneCount } from "../engine/state";
import type { Spot, View } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { pane, precision } from "../shell/preferences";
import { sketch } from "../tools/drags";
import { brush } from "../tools/toolState";
import { place } from "./camera";
import { hovered, tapped } from "./gestures";
import { inPixels } from "./Overlay";
import "./readout.css";

/** In pixels. */
const READOUT_WIDTH = 230;

// A tap's readout has been read by the time that the user turns to something else.
effect(() => {
  opening.value;
  pane.value;
  tapped.value = undefined;
});

export function Readout({ view }: { view: View }) {
  const spot = tapped.value ?? hovered.value;
  if (paneCount.value > 0 || brush.value || sketch.value) return null;
  return spot && contains(map.value, spot) ? <Tooltip view={view} spot={spot} /> : null;
}

function Tooltip({ view, spot }: { view: View; spot: Spot }) {
  const key = `${moment.value}/${spot.x}/${spot.y}/${precision.value}`;
  // The lines stay with the tile that they are about until the next ones come.
  const answer = useAnswer(key, async () => ({
    spot,
    lines: await box.readout(spot, precision.peek()),
  }));
  if (!answer?.lines?.length) return null;
  const { left, top, width, height } = place(view, areaOf(answer.spot));
  const isLow = top > view.height / 2;
  const gap = isLow ? view.height - top : top + height;
  // A phone's stage may have no room beside the tile, so there it keeps to the far edge.
  const upOrDown = tapped.value
    ? { [isLow ? "top" : "bottom"]: 4 }
    : { [isLow ? "bottom" : "top"]: gap + 4 };
  const across = clamp(left + width + 6, 4, view.width - READOUT_WIDTH - 4);
  const style = inPixels({ left: across, maxWidth: READOUT_WIDTH, ...upOrDown });
  return (
    <div class="readout" role="tooltip" style={style}>
      {answer.lines.map(([name, words], n) => (
        <p key={`${n}${name}`}>
          <b>{name}</b> {words}
        </p>
      ))}
    </div>
  );
}
