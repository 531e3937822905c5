/** All that a diagram adds to the page. */
import type { ModelUi } from "../shell/modelUi";
import { Diagram } from "./Diagram";
import { Palette } from "./Palette";
import { PartInspector } from "./PartInspector";

export default {
  Stage: Diagram,
  Toolbox: Palette,
  Inspector: PartInspector,
  stageKeys: [
    { keys: ["←", "→", "↑", "↓"], label: "Pick the next part" },
    { keys: ["Alt", "arrow"], label: "Move the tank" },
    { keys: ["Enter"], label: "Place a tank, or start or end a link" },
    { keys: ["0–9"], label: "Type over its first number" },
    { keys: ["Delete"], label: "Remove the part" },
  ],
} satisfies ModelUi;
