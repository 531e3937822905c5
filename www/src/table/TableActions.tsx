import { SlidersHorizontal } from "lucide-preact";
import type { Format } from "../../generated/tools";
import { controls, status, tick } from "../engine/state";
import { withScene } from "../jobs/load";
import { CopyMenu } from "../share/CopyMenu";
import { pane, precision } from "../shell/preferences";
import { Button } from "../widgets/Button";
import { Segments, Select, Switch } from "../widgets/Choices";
import { Popover } from "../widgets/Popover";
import {
  chosenForm,
  chosenQuantity,
  columnCount,
  historyQuantities,
  queryFor,
  shownForm,
} from "./sheets";

/** The whole table in each format. A history runs to the furthest tick visited, or to 20. */
function written(formats: Format[]): Promise<string[]> {
  const last = Math.max(status.peek()?.horizon ?? 0, 20);
  const query = queryFor(0, columnCount.peek(), pane.peek() === "history" ? [0, last] : undefined);
  return withScene((tools, token) => tools.exportSheet(token, query, formats));
}

export function TableActions() {
  const quantities = historyQuantities.value;
  return (
    <div class="table-actions">
      {pane.value !== "history" && controls.value?.forms.length !== 1 && (
        <Segments
          label="Form of the rule"
          value={shownForm.value}
          choices={controls.value?.forms ?? []}
          choose={(id) => {
            chosenForm.value = id;
          }}
        />
      )}
      {quantities.length > 1 && (
        <Select
          label="What to list"
          value={
            (quantities.find(({ id }) => id === chosenQuantity.value) ?? quantities[0])?.id ?? ""
          }
          choices={quantities}
          choose={(id) => {
            chosenQuantity.value = id;
          }}
        />
      )}
      <Switch
        label="Full precision"
        about="The game cuts a mass to one decimal. This shows every digit."
        isOn={precision.value === "full"}
        set={(isOn) => {
          precision.value = isOn ? "full" : "game";
        }}
      />
      <CopyMenu
        name={pane.value === "history" ? "history" : `tick ${tick.value}`}
        written={written}
      />
    </div>
  );
}

/** The same, behind one button, where a bar of them would cost the table its last rows. */
export function TableMenu() {
  return (
    <Popover
      kind="panel"
      opener={(props) => (
        <Button
          class="table-menu"
          icon={SlidersHorizontal}
          label="Table options"
          iconOnly
          {...props}
        />
      )}
    >
      <TableActions />
    </Popover>
  );
}
