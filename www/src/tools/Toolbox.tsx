import { useSignal } from "@preact/signals";
import {
  ArrowLeftRight,
  BrickWall,
  ChevronsDown,
  Droplet,
  Eraser,
  type LucideIcon,
  MousePointer2,
  Paintbrush,
} from "lucide-preact";
import { useMemo } from "preact/hooks";
import { cutOut, orComplain, setSetting } from "../engine/actions";
import { canBuild, controls, map, opening, selection, tick, when } from "../engine/state";
import type { Brush, Field } from "../engine/types";
import { lazy } from "../shell/lazy";
import { slot } from "../shell/modelUi";
import { isCompact } from "../shell/preferences";
import { Button } from "../widgets/Button";
import { Segments } from "../widgets/Choices";
import { FieldInput } from "./FieldInput";
import { SceneSettings } from "./SceneSettings";
import { nameOfSubstance, Swatch } from "./SubstancePicker";
import { copied } from "./selectionActions";
import { SHELL_TOOLS } from "./shellTools";
import { brush, enter, fieldValue, settingFor, takeUp, tool } from "./toolState";
import "./tools.css";

const ICONS: Record<string, LucideIcon> = {
  inspect: MousePointer2,
  paint: Paintbrush,
  erase: Eraser,
  wall: BrickWall,
  drop: ChevronsDown,
  drip: Droplet,
};
const ToolIcon = lazy(async () => (await import("./ToolIcon")).ToolIcon);

const Shapes = lazy(async () => (await import("./Shapes")).Shapes);
const Palette = lazy(async () => (await import("../builds/Palette")).Palette);

const Groups = lazy(async () => (await import("./Groups")).Groups);

export const Toolbox = slot("Toolbox", Brushes);

function Brushes() {
  const wantsAll = useSignal(false);
  // As the scene opened: a list that grew with the map would move the buttons under the pointer.
  const openedWithHeight = useMemo(() => map.peek().height > 1, [opening.value]);
  const showsAll =
    !controls.value?.brushes.some(({ advanced }) => advanced) ||
    wantsAll.value ||
    openedWithHeight ||
    allTools().some(({ id, advanced }) => advanced && id === tool.value);
  const showAll = () => {
    wantsAll.value = true;
  };
  return (
    <div class="toolbox">
      {canBuild.value && showsAll ? <Groups /> : <Grid showsAll={showsAll} showAll={showAll} />}
      <EditMode />
      <SceneSettings />
    </div>
  );
}

function Grid({ showsAll, showAll }: { showsAll: boolean; showAll: () => void }) {
  return (
    <section>
      <h2>Tools</h2>
      <div class={`tool-grid ${showsAll ? "dense" : ""}`}>
        {allTools().map(
          (each) => (showsAll || !each.advanced) && <ToolButton key={each.id} {...each} />,
        )}
      </div>
      <ToolOptions hasShapes={showsAll} />
      {!showsAll && <Button label="Gases, buildings and more" look="outline" onClick={showAll} />}
    </section>
  );
}

const allTools = () => [...SHELL_TOOLS, ...(controls.value?.brushes ?? [])];

/** Those of the tool in hand. */
export function ToolOptions({ hasShapes = true }: { hasShapes?: boolean }) {
  const current = allTools().find(({ id }) => id === tool.value);
  return (
    <>
      <p class="faint about">{current?.about ?? "Click where the copy should go"}.</p>
      {isCompact.value && tool.value === "select" && selection.value && (
        <Button label="Cut out as a scene" look="outline" onClick={cutOut} />
      )}
      {tool.value === "select" && copied.value.length > 0 && (
        <Button
          label="Paste the copy"
          keys="Ctrl+V"
          look="outline"
          onClick={() => takeUp("paste")}
        />
      )}
      {brush.value?.fields.map((field) => (
        <BrushField key={field.key} field={field} />
      ))}
      {brush.value?.token === "" && <Palette />}
      {brush.value?.token && !brush.value.stirs && hasShapes && <Shapes />}
    </>
  );
}

export function ToolButton({
  id,
  label,
  shortcut,
  colour,
}: Pick<Brush, "id" | "label" | "shortcut"> & Partial<Brush>) {
  const icon = ICONS[id] ?? (colour ? <Swatch colour={colour} /> : <ToolIcon id={id} />);
  return (
    <Button
      icon={icon}
      label={label}
      keys={shortcut?.toUpperCase()}
      data-tool={id}
      aria-pressed={tool.value === id}
      onClick={() => {
        tool.value = id;
      }}
    />
  );
}

export function BrushField({ field }: { field: Field }) {
  const value = fieldValue(field);
  const setting = settingFor(field);
  const set = async (text: string) => void enter(field.key, text);
  return (
    <>
      <FieldInput
        field={{ ...field, value, label: setting ? `${field.label} to paint` : field.label }}
        set={set}
      />
      {setting && setting.value !== value && !canBuild.value && (
        <Button
          icon={ArrowLeftRight}
          look="outline"
          class="swap"
          label={`Swap the scene to ${nameOfSubstance(value)}`}
          onClick={() => orComplain(setSetting(setting.key, value))}
        />
      )}
    </>
  );
}

export function EditMode() {
  const choices = [
    { id: "start", label: "The start" },
    { id: "now", label: "Now" },
  ] as const;
  const about =
    tick.value === 0
      ? "At tick 0 the two are the same."
      : when.value === "start"
        ? `Changes tick 0, then works out tick ${tick.value} again.`
        : `It would act at tick ${tick.value}, with a mark on the timeline.`;
  return (
    <section>
      <h2>An edit changes</h2>
      <Segments
        label="An edit changes"
        value={when.value}
        choices={choices}
        choose={(id) => {
          when.value = id;
        }}
      />
      <p class="faint">{about}</p>
    </section>
  );
}
