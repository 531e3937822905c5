/** A quantity from tick 0 to the furthest tick visited, worked out off the simulation's thread. */
import { effect, signal } from "@preact/signals";
import { Pin, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { ChartChoices, Experiment as Result, Subject } from "../../generated/tools";
import { seek } from "../engine/actions";
import { engine } from "../engine/client";
import { details, isHeatInFront, opening, selection, tick, version } from "../engine/state";
import { isScale } from "../heat/degrees";
import { startTools } from "../jobs/load";
import { createRunner } from "../jobs/runner";
import { endTick } from "../timeline/end";
import { Button } from "../widgets/Button";
import { Select, Switch } from "../widgets/Choices";
import { Experiment } from "./Experiment";
import { type Line, Plot } from "./Plot";

const MOST_PINNED = 11;
const EXPERIMENT = "experiment";

const runner = createRunner(startTools);
const pinned = signal<Subject[]>([]);
/** A quantity's id, or `EXPERIMENT`. */
const chosen = signal("");
const wantsTotals = signal(false);

effect(() => {
  opening.value;
  pinned.value = [];
  chosen.value = "";
});

interface Drawn {
  opening: number;
  version: string;
  choices: ChartChoices;
  ticks: number[];
  lines: Line[];
}

function useChart(): Drawn | undefined {
  const [drawn, setDrawn] = useState<Drawn>();
  const last = endTick();
  const quantity = chosen.value || (isHeatInFront.value ? "temperature" : "");
  const query = { pinned: pinned.value, quantity, wantsTotals: wantsTotals.value };
  useEffect(() => {
    void runner.run(
      async (tools) => {
        const scene = await engine.copyScene();
        return { scene, chart: await tools.chart(scene.token, last, query) };
      },
      ({ scene: { opening, version }, chart: [choices, { ticks, lines }] }) => {
        const line = ([label, values]: [string, number[]]) => ({
          label,
          values: values.map((value) => (Number.isNaN(value) ? null : value)),
        });
        setDrawn({ opening, version, choices, ticks, lines: lines.map(line) });
      },
    );
    return runner.cancel;
  }, [JSON.stringify([version.value, selection.value, last, query])]);
  return drawn?.opening === opening.value ? drawn : undefined;
}

function PinButton({ subject, name }: { subject: Subject; name: string }) {
  const others = pinned.value.filter((each) => JSON.stringify(each) !== JSON.stringify(subject));
  const isPinned = others.length < pinned.value.length;
  return (
    <Button
      icon={isPinned ? X : Pin}
      label={`${isPinned ? "Unpin" : "Pin"} ${name}`}
      look="outline"
      onClick={() => {
        pinned.value = isPinned ? others : [...others, subject].slice(-MOST_PINNED);
      }}
    />
  );
}

function hintFor({ quantity, subjects, method }: ChartChoices): string {
  const what = [quantity?.label, quantity?.unit && `in ${quantity.unit}`].filter(Boolean).join(" ");
  const next =
    subjects.length > 0 ? "Pin it and pick another to compare" : "Pick on the stage for more";
  const about = quantity?.about ? ` ${quantity.about}.` : "";
  return `${what}${method ? ` (${method})` : ""}.${about} ${next}; click the chart to go to a tick.`;
}

/** If the scene can be set beside an `experiment` or a theory, that comes first. */
export function OverTime({ experiment }: { experiment: Result | undefined }) {
  const drawn = useChart();
  const { quantities = [], quantity, subjects = [], totals } = drawn?.choices ?? {};
  const compared = [EXPERIMENT, ""].includes(chosen.value) ? experiment : undefined;
  const options = experiment
    ? [{ id: EXPERIMENT, label: experiment.yLabel }, ...quantities]
    : quantities;
  const [totalled, showsTotals] = totals ?? [];
  const map = details.value?.map;
  return (
    <>
      <div class="chart-choices">
        {options.length > 1 && (
          <Select
            label="What to chart"
            value={compared ? EXPERIMENT : (quantity?.id ?? "")}
            choices={options}
            choose={(id) => {
              chosen.value = id;
            }}
          />
        )}
        {!compared &&
          subjects.map(([subject, name]) => <PinButton key={name} subject={subject} name={name} />)}
        <span class="faint">{compared ? compared.summary : drawn && hintFor(drawn.choices)}</span>
        {!compared && totalled && (
          <Switch
            label={
              totalled.width === map?.width && totalled.height === map.height
                ? "Totals"
                : "Totals of the selection"
            }
            isOn={Boolean(showsTotals)}
            set={(isOn) => {
              wantsTotals.value = isOn;
            }}
          />
        )}
        {!compared && <runner.Status />}
      </div>
      {compared && <Experiment result={compared} />}
      {!compared && drawn?.version === version.value && (
        <Plot
          label="Change over time. The History tab has the numbers."
          xLabel="Tick"
          xs={drawn.ticks}
          lines={drawn.lines}
          isOfTemperatures={isScale(quantity?.unit)}
          marker={tick.value}
          pick={(n) => seek(drawn.ticks[n] ?? 0)}
        />
      )}
    </>
  );
}
