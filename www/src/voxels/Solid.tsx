/** One pane's stage in three dimensions. */
import { effect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Vector3 } from "three";
import { details, moment, opening, picture, selectedSpot, tick } from "../engine/state";
import { moveCursor } from "../events/cursor";
import { box } from "../events/engine";
import { isEmbedded } from "../shell/embedding";
import { cut, overlay, ownZoom, stageSize } from "../stage/camera";
import { hovered } from "../stage/gestures";
import { ARROWS } from "../stage/keys";
import { sketch } from "../tools/drags";
import { tool } from "../tools/toolState";
import { beginDrag, type Cube, footIn, size } from "./aim";
import { showFrame } from "./diorama";
import { aimed, listenForPointing } from "./pointing";
import { Viewer } from "./viewer";

/** In radians, for each press of a key. */
const TURN = Math.PI / 16;

interface Props {
  pane: number;
  /** WebGL is missing, or has been lost. */
  onFailure: () => void;
}

function fit(viewer: Viewer): void {
  const [width, , depth] = size.peek();
  viewer.fit(
    viewer.diorama
      .bounds()
      .expandByPoint(new Vector3())
      .expandByPoint(new Vector3(width, 2, depth)),
  );
}

/** Keeps the diorama up to date, with one survey under way at a time. Gives the function that ends it. */
function follow(viewer: Viewer, pane: number, setKey: (key: string) => void): () => void {
  let wanted = 0;
  let isAsking = false;
  let isOver = false;
  let fittedFor = "";
  const look = () => ({
    overlay: overlay.value,
    selection: selectedSpot.value,
    event: cut.value.event,
    layer: cut.value.layer,
  });
  const ask = async () => {
    isAsking = true;
    for (let served = -1; served !== wanted; ) {
      served = wanted;
      const [survey, changed = []] = (await box.survey(look(), viewer.diorama.stamps, pane)) ?? [];
      if (!survey || isOver) break;
      viewer.diorama.update(survey, changed, tick.peek());
      if (`${size.peek()}` !== `${survey.size}`) size.value = survey.size;
      const scene = `${opening.peek()}/${survey.size}`;
      if (fittedFor !== scene) fit(viewer);
      fittedFor = scene;
      viewer.draw();
      requestAnimationFrame(() => setKey(survey.key));
    }
    isAsking = false;
  };
  const stop = effect(() => {
    [moment.value, details.value, look()];
    wanted += 1;
    if (!isAsking) void ask();
  });
  return () => {
    isOver = true;
    stop();
  };
}

/** The keyboard's cursor, or the rectangle that it has begun, as cubes. */
async function showCursor(): Promise<void> {
  const drawn = sketch.peek();
  const at = hovered.peek();
  const foot = at && (await footIn(at));
  const area =
    drawn && "area" in drawn ? drawn.area : { ...(at ?? { x: 0, y: 0 }), width: 1, height: 1 };
  if (!foot) return;
  const far = foot[2] + at.y - area.y;
  aimed.value = [
    [area.x, foot[1], far],
    [area.x + area.width - 1, foot[1], far - area.height + 1],
  ];
}

export function Solid({ pane, onFailure }: Props) {
  const element = useRef<HTMLCanvasElement>(null);
  const [viewer, setViewer] = useState<Viewer>();
  const [key, setKey] = useState("");
  useLayoutEffect(() => {
    const canvas = element.current as HTMLCanvasElement;
    // The engine need not draw the view from above.
    stageSize.value = undefined;
    picture.value = undefined;
    // In a post, a plain wheel scrolls the post.
    canvas.addEventListener(
      "wheel",
      (event) => isEmbedded && !event.ctrlKey && event.stopImmediatePropagation(),
      { passive: true },
    );
    try {
      const made = new Viewer(canvas);
      canvas.addEventListener("webglcontextlost", onFailure);
      setViewer(made);
      return () => {
        canvas.removeEventListener("webglcontextlost", onFailure);
        made.dispose();
      };
    } catch {
      return onFailure();
    }
  }, []);
  useEffect(() => {
    if (!viewer) return undefined;
    const zoom = (factor?: number) => (factor ? viewer.zoomBy(factor) : fit(viewer));
    if (pane === 0) ownZoom.value = zoom;
    const stops = [
      follow(viewer, pane, setKey),
      listenForPointing(element.current as HTMLCanvasElement, viewer),
      effect(() => {
        const spot = selectedSpot.value;
        const depth = size.value[2];
        const cube: Cube | undefined = spot && [spot.x, Math.floor(spot.y / depth), spot.y % depth];
        showFrame(viewer.diorama.selected, cube && [cube, cube]);
        showFrame(viewer.diorama.ghost, aimed.value);
        viewer.draw();
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      if (ownZoom.peek() === zoom) ownZoom.value = undefined;
    };
  }, [viewer]);
  const onKeyDown = (event: KeyboardEvent) => {
    const [across, up = 0] = ARROWS[event.key] ?? [];
    if (across !== undefined && event.altKey) {
      event.preventDefault();
      viewer?.orbit(across * TURN, up * TURN);
    } else {
      moveCursor(event, 1, beginDrag);
      if (event.defaultPrevented) void showCursor();
    }
  };
  return (
    <div class="stage-view solid" aria-busy={key === ""}>
      <canvas
        ref={element}
        id={pane === 0 ? "stage" : undefined}
        class={tool.value === "inspect" ? "" : "painting"}
        tabIndex={pane === 0 ? 0 : -1}
        aria-label="The world of cubes. Arrow keys move a cursor over the ground, Enter picks a cube or uses the tool, and Alt with an arrow turns the view."
        onKeyDown={onKeyDown}
      />
      {overlay.value !== "plain" && <p class="solid-key">{key}</p>}
    </div>
  );
}
