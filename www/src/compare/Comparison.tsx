/** The stage of a comparison: a pane for each method, with its cost, its ledger and its clock. */
import { Check, Scale, TriangleAlert } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { orComplain, setSetting } from "../engine/actions";
import { controls, map, paneCount, picture, status } from "../engine/state";
import type { Area, Field } from "../engine/types";
import { modelOf } from "../shell/models";
import { Canvas } from "../stage/Canvas";
import { total } from "../timeline/Ledger";
import { Button } from "../widgets/Button";
import { Segments } from "../widgets/Choices";
import { type Cost, showCost, useCosts } from "./costs";
import "./compare.css";

/** What a pane's caption and rulers take from its picture, in pixels. */
const TRIM = { across: 60, down: 85 };

const SQUEEZED = "Deep water is squeezed, so it stands lower";

/** The number of columns that gives the largest tiles. */
function bestColumns(panes: number, room: DOMRectReadOnly, { width, height }: Area): number {
  const tile = (columns: number) =>
    Math.min(
      (room.width / columns - TRIM.across) / width,
      (room.height / Math.ceil(panes / columns) - TRIM.down) / height,
    );
  const counts = Array.from({ length: panes }, (_, n) => n + 1).filter(
    (columns) => columns === 1 || room.width / columns >= 170,
  );
  return counts.reduce((best, columns) => (tile(columns) > tile(best) ? columns : best));
}

export function Comparison({
  Picture = Canvas,
}: {
  Picture?: FunctionComponent<{ pane: number }>;
}) {
  const grid = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<DOMRectReadOnly>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect));
    observer.observe(grid.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  const costs = useCosts();
  const panes = Array.from({ length: paneCount.value }, (_, n) => n);
  const columns = room ? bestColumns(panes.length, room, map.value) : 2;
  return (
    <>
      <div class="arrangement">
        {controls.value?.arrangement.map((field) => (
          <Choice key={field.key} field={field} />
        ))}
      </div>
      <div ref={grid} class="comparison" style={{ "--columns": columns }}>
        {panes.map((pane) => (
          <section key={`${pane}/${panes.length}`} class="compared">
            <Caption pane={pane} cost={costs[pane]} />
            <Picture pane={pane} />
            <Notes pane={pane} />
          </section>
        ))}
      </div>
    </>
  );
}

function Choice({ field: { key, label, about, value, input } }: { field: Field }) {
  const choose = (chosen: string) => void orComplain(setSetting(key, chosen));
  const isOn = value === "true";
  return input.kind === "choice" ? (
    <div title={about}>
      <Segments label={label} value={value} choices={input.choices} choose={choose} />
    </div>
  ) : (
    <Button
      {...(isOn && { icon: Check })}
      label={label}
      title={`${isOn ? "Hide" : "Show"} ${about}`}
      look="outline"
      aria-pressed={isOn}
      onClick={() => choose(String(!isOn))}
    />
  );
}

function Caption({ pane, cost }: { pane: number; cost: Cost | undefined }) {
  const shown = status.value?.panes[pane];
  if (!shown) return null;
  const { name, pace, tick, seconds, ledger } = shown;
  const isSqueezed = name === modelOf("pressure")?.name && ledger.now > 0;
  const remark = isSqueezed ? SQUEEZED : pace;
  const Mark = ledger.balanced ? Scale : TriangleAlert;
  const sum = `${total(ledger.start)} at the start + ${total(ledger.added)} added − ${total(ledger.removed)} removed`;
  return (
    <header>
      <div>
        <h2>{name}</h2>
        <span
          class="cost"
          title="The median of up to 15 timings on this device. Half of them lie within the range"
        >
          {cost && showCost(cost)}
          {cost && <span> a tick</span>}
        </span>
        <span class={`balance ${ledger.balanced ? "" : "unbalanced"}`} title={sum}>
          <Mark size={13} style={{ marginRight: 3 }} aria-hidden />
          {total(ledger.now)}
          <span>, {ledger.balanced ? "balanced" : "not balanced"}</span>
        </span>
      </div>
      <p class="faint" title={`${pace}. ${isSqueezed ? SQUEEZED : ""}`}>
        Tick {tick}, {seconds.toFixed(1)} s. {remark}.
      </p>
    </header>
  );
}

/** Over the foot of the picture, so that a note in one pane does not change its size. */
function Notes({ pane }: { pane: number }) {
  const cautions = status.value?.panes[pane]?.cautions.join(" ");
  const key = picture.value?.view.overlay === "pressure" && picture.value.keys[pane];
  const text = cautions || key;
  return text ? (
    <p class={`pane-note ${cautions ? "caution" : "faint"}`} title={text}>
      {text}
    </p>
  ) : null;
}
