/** The options of the tools that place the game's buildings, pipes and wires. */
import { RotateCw } from "lucide-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { isSpokenFor } from "../shell/shortcuts";
import { FieldInput } from "../tools/FieldInput";
import { Search } from "../tools/Search";
import { fromPalette } from "../tools/toolState";
import { Button } from "../widgets/Button";
import { Segments, Select } from "../widgets/Choices";
import { Popover } from "../widgets/Popover";
import {
  choose,
  enter,
  fields,
  type Mode,
  mode,
  offered,
  SORTS,
  sort,
  token,
  turn,
} from "./choice";
import { lay } from "./laying";
import { carry, Preview } from "./Preview";
import "./builds.css";

const FOR_BUILDINGS = [
  { id: "add", label: "Place" },
  { id: "remove", label: "Remove" },
] as const;
const FOR_LINES = [
  { id: "add", label: "Lay" },
  { id: "cut", label: "Cut" },
  { id: "remove", label: "Remove" },
] as const;

function turnByKey(event: KeyboardEvent): void {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || isSpokenFor(event));
  if (!isPlain || event.key.toLowerCase() !== "r" || sort.peek().poses.length < 2) return;
  // While there is something to turn, R is no other tool's key.
  event.preventDefault();
  turn();
}

export function Palette() {
  const { id, layer, detail, poses } = sort.value;
  const isPlacing = !layer && mode.value === "add";
  const painted = token.value;
  useLayoutEffect(() => {
    fromPalette.value = isPlacing
      ? { token: painted, beginDrag: carry, Ghost: Preview }
      : { token: painted, beginDrag: lay };
    return () => {
      fromPalette.value = undefined;
    };
  }, [painted, isPlacing]);
  useEffect(() => {
    addEventListener("keydown", turnByKey, true);
    return () => removeEventListener("keydown", turnByKey, true);
  }, []);
  const choices = offered.value.map(({ id, name }) => ({ id, label: name }));
  return (
    <>
      {!layer && <BuildingPicker />}
      {layer && choices.length > 1 && (
        <Select label="Sort of pipe" value={id} choices={choices} choose={choose} />
      )}
      <div class="palette-modes">
        <Segments<Mode>
          label="What the tool does"
          value={mode.value}
          choices={layer ? FOR_LINES : FOR_BUILDINGS}
          choose={(chosen) => {
            mode.value = chosen;
          }}
        />
        {isPlacing && poses.length > 1 && (
          <Button icon={RotateCw} label="Turn" keys="R" look="outline" iconOnly onClick={turn} />
        )}
      </div>
      {mode.value === "add" &&
        fields.value.map((field) => (
          <FieldInput
            key={`${id}/${field.key}`}
            field={field}
            set={async (text) => void enter(field, text)}
          />
        ))}
      {isPlacing && <p class="faint about">{detail}.</p>}
      {mode.value === "cut" && (
        <p class="faint">Drag along the joints to undo. The lengths stay.</p>
      )}
    </>
  );
}

function BuildingPicker() {
  const { id, name } = sort.value;
  const opener = (target: { popovertarget: string }) => (
    <button type="button" class="input select picker" aria-label={`Building: ${name}`} {...target}>
      <span>{name}</span>
    </button>
  );
  return (
    <Popover kind="menu" opener={opener}>
      <Search label="Building" value={id} entries={SORTS} choose={choose} />
    </Popover>
  );
}
