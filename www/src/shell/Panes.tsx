/** The tabs under the stage. On a narrow screen they also hold the side panels. */
import { computed, useSignal } from "@preact/signals";
import { ChevronsDownUp, ChevronsUpDown } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { canBuild, details, heat, lesson, map, opening, paneCount, status } from "../engine/state";
import { Inspector } from "../inspector/Inspector";
import { TableActions, TableMenu } from "../table/TableActions";
import { TickTable } from "../table/TickTable";
import { Toolbox } from "../tools/Toolbox";
import { drawingBrush } from "../tools/toolState";
import { Button } from "../widgets/Button";
import { lazy } from "./lazy";
import { isMap, slot } from "./modelUi";
import { isCompact, isNarrow, type Pane, pane } from "./preferences";

interface Tab {
  id: Pane;
  label: string;
  Body: FunctionComponent;
  Actions?: FunctionComponent;
  compactOnly?: boolean;
  needsRoom?: boolean;
}

const TABS: [Tab, ...Tab[]] = [
  { id: "tick", label: "This tick", Body: slot("Table", TickTable), Actions: TableActions },
  { id: "why", label: "Why", Body: Inspector, compactOnly: true },
  { id: "edit", label: "Edit", Body: Toolbox, compactOnly: true },
  {
    id: "summary",
    label: "Summary",
    Body: lazy(async () => (await import("../builds/Summary")).Summary),
  },
  {
    id: "history",
    label: "History",
    Body: slot(
      "History",
      lazy(async () => (await import("../table/History")).History),
    ),
    Actions: TableActions,
  },
  {
    id: "chart",
    label: "Chart",
    Body: slot(
      "Chart",
      lazy(async () => (await import("../chart/Chart")).Chart),
    ),
  },
  {
    id: "ask",
    label: "Ask",
    Body: lazy(async () => (await import("../ask/Ask")).Ask),
    needsRoom: true,
  },
  {
    id: "check",
    label: "Check",
    Body: lazy(async () => (await import("../check/Check")).Check),
    needsRoom: true,
  },
];

/** A map of more tiles is looked over, and not read tile by tile. */
const LARGE_MAP = 1500;

/** The table makes way for several panes, and for drawing, a build or a colony. */
const stageNeedsRoom = computed(() => {
  if (paneCount.value > 0) return true;
  if (
    pane.value !== "tick" ||
    lesson.value ||
    !isMap() ||
    (map.value.height === 1 && !canBuild.value)
  )
    return false;
  const isEmpty = status.value?.ledger.accounts.length === 0;
  const isLarge = canBuild.value && map.value.width * map.value.height > LARGE_MAP;
  return Boolean(drawingBrush.value || details.value?.hasBuildings) || isEmpty || isLarge;
});

export function Panes() {
  const isFolded = useSignal(false);
  /** Once the user has folded or unfolded it, that holds for the rest of this scene. */
  const isByHand = useMemo(() => ({ value: false }), [opening.value]);
  const givesWay = stageNeedsRoom.value;
  useLayoutEffect(() => {
    if (!isByHand.value) isFolded.value = givesWay;
  }, [givesWay, isByHand]);
  const tabs = TABS.filter((tab) =>
    tab.id === "summary" ? details.value?.hasBuildings : isCompact.value || !tab.compactOnly,
  );
  const current = tabs.find((tab) => tab.id === pane.value) ?? TABS[0];
  const choose = (tab: Tab) => {
    isByHand.value ||= tab.id === "tick" && isFolded.peek();
    pane.value = tab.id;
    isFolded.value = false;
    document.getElementById(`tab-${tab.id}`)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move) choose(tabs.at((tabs.indexOf(current) + move) % tabs.length) ?? current);
  };
  const isCrowded =
    isNarrow.value || (canBuild.value && current.id === "tick" && Boolean(heat.value));
  const actions = current.Actions && !isFolded.value && <current.Actions />;
  return (
    <section
      class={`panes ${isFolded.value ? "folded" : ""} ${map.value.height > 1 && !current.needsRoom ? "low" : ""} ${canBuild.value && current.id === "edit" ? "slim" : ""}`}
      aria-label="Details"
    >
      <div class="pane-bar">
        <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
          {tabs.map((tab) => (
            <button
              key={tab.id}
              id={`tab-${tab.id}`}
              type="button"
              role="tab"
              aria-selected={tab === current}
              tabIndex={tab === current ? 0 : -1}
              onClick={() => choose(tab)}
            >
              {tab.label}
            </button>
          ))}
        </div>
        {!isCrowded && actions}
        <Button
          icon={isFolded.value ? ChevronsUpDown : ChevronsDownUp}
          label={isFolded.value ? "Show this panel" : "Give the stage more room"}
          iconOnly
          onClick={() => {
            isByHand.value = true;
            isFolded.value = !isFolded.value;
          }}
        />
      </div>
      {!isFolded.value && (
        <div class="pane" role="tabpanel" aria-labelledby={`tab-${current.id}`}>
          <current.Body />
          {isCrowded && (current.id === "tick" ? <TableMenu /> : actions)}
        </div>
      )}
    </section>
  );
}
