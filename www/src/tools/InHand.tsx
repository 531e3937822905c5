/** Names the tool in hand on the stage, wherever the list of tools may not be in view. */
import { X } from "lucide-preact";
import { isCompact } from "../shell/preferences";
import { Button } from "../widgets/Button";
import { SHELL_TOOLS } from "./shellTools";
import { brush, putDown, restingTool, tool } from "./toolState";

export const showsInHand = (): boolean =>
  tool.value === "paste" || (isCompact.value && tool.value !== restingTool.value);

export function InHand() {
  const label = (brush.value ?? SHELL_TOOLS.find(({ id }) => id === tool.value))?.label;
  return (
    <p class="in-hand">
      <Button
        icon={X}
        label={label ? `Done with ${label}` : "Cancel the paste"}
        look="outline"
        aria-pressed
        onClick={putDown}
      />
    </p>
  );
}
