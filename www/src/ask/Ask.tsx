/** Vary one number, watch one measure. */
import type { Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { selection, version } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";
import { Entry } from "../jobs/Entry";
import { withScene } from "../jobs/load";
import { Button } from "../widgets/Button";
import { Select } from "../widgets/Choices";
import { ask, chosenOf, form, isOutdated, runner, shownAnswer } from "./asking";
import { Results } from "./Results";
import "./ask.css";

const MOMENTS = [
  { id: "", label: "auto" },
  { id: "end", label: "At the end" },
  { id: "greatest", label: "At its peak" },
  { id: "least", label: "At its lowest" },
  { id: "mean", label: "Mean of the second half" },
  { id: "half", label: "Ticks until it halves" },
  { id: "over", label: "Ticks until it is over" },
  { id: "under", label: "Ticks until it is under" },
];

/** How to name what is measured, by the label of that field. */
const PLACES: Record<string, { placeholder: string; about: string }> = {
  Rooms: {
    placeholder: "auto, or 1,2 to 9,2",
    about: "A tile of each room, or two selections as X,Y,WIDTH,HEIGHT",
  },
};
const ANY_PLACE = {
  placeholder: "auto",
  about: "A part by its name; tiles as X, or X,Y, or X,Y,WIDTH,HEIGHT",
};

/** A choice clears the fields that were typed for the one before. */
const choose =
  (field: Signal<string>, ...itsOwn: Signal<string>[]) =>
  (id: string) => {
    field.value = id;
    for (const typed of itsOwn) typed.value = "";
  };

export function Ask() {
  const choices = useAnswer(JSON.stringify([version.value, selection.value]), () =>
    withScene((tools, token) => tools.askForm(token)),
  );
  // Picking a tile on the stage chooses its number.
  useEffect(() => {
    form.vary.value = "";
  }, [selection.value]);
  const { parameter, measure } = (choices && chosenOf(choices)) ?? {};
  const isListed = parameter?.choices !== undefined;
  const now =
    parameter?.choices?.[parameter.value] ??
    (parameter && `${Number(parameter.value.toPrecision(7))} ${parameter.unit}`.trim());
  const waitsForLevel = measure?.isQuantity && ["over", "under"].includes(form.when.value);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    void ask("sweep");
  };
  return (
    <div class="bench">
      <form onSubmit={onSubmit}>
        <div class="labelled">
          <span>Vary{now && ` (now ${now})`}</span>
          <Select
            label="Vary"
            value={parameter?.id ?? ""}
            choices={choices?.parameters ?? []}
            choose={choose(form.vary, form.from, form.to, form.materials)}
          />
        </div>
        {isListed ? (
          <>
            <Entry
              label="Materials to try"
              text={form.materials}
              placeholder="all, or Granite, Ceramic"
              about="Their names, apart by commas. A plain tile stays plain, and an insulated one insulated"
            />
            {!choices?.parameters.some(({ id }) => id.startsWith("wall@")) && (
              <p class="faint">
                To vary the thickness too, draw a straight wall at the start, with room on its
                hotter side.
              </p>
            )}
          </>
        ) : (
          <div class="pair">
            <Entry label="From" text={form.from} placeholder="auto" />
            <Entry label="To" text={form.to} placeholder="auto" />
            <Entry
              label="Values"
              text={form.points}
              placeholder={String(choices?.points ?? "")}
              about="How many evenly spaced values to try"
            />
          </div>
        )}
        <div class="labelled">
          <span>Measure</span>
          <Select
            label="Measure"
            value={measure?.id ?? ""}
            choices={choices?.measures ?? []}
            choose={choose(form.measure, form.place, form.when, form.above)}
          />
        </div>
        {measure?.isQuantity && (
          <div class="labelled">
            <span>When</span>
            <Select
              label="When"
              value={form.when.value}
              choices={MOMENTS}
              choose={choose(form.when)}
            />
          </div>
        )}
        <div class="pair">
          {measure?.place && (
            <Entry
              label={measure.place}
              text={form.place}
              {...(PLACES[measure.place] ?? ANY_PLACE)}
            />
          )}
          <Entry
            label={waitsForLevel ? "This level" : "Is it above"}
            text={form.above}
            placeholder={waitsForLevel ? "such as 30" : "optional"}
            about={waitsForLevel ? "" : "Turns the measure into a yes or no"}
          />
        </div>
        <div class="pair">
          <Entry
            label="Most ticks"
            text={form.ticks}
            placeholder={String(choices?.ticks ?? "")}
            about="Or seconds or cycles, such as “100 cycles”. A run ends sooner if the scene comes to rest"
          />
          <Entry
            label="Seeds"
            text={form.seeds}
            placeholder="auto"
            about="5 if the scene has random draws, otherwise 1"
          />
        </div>
        <div class="pair">
          <Button
            label="Sweep"
            type="submit"
            look={isListed ? "primary" : "outline"}
            title="Chart the measure over the range"
          />
          <Button
            label="Solve"
            look={isListed ? "outline" : "primary"}
            disabled={isListed}
            title="Find each value at which the measure changes"
            onClick={() => ask("solve")}
          />
        </div>
      </form>
      <div>
        <runner.Status />
        {isOutdated.value && (
          <p class="caution" role="status">
            The scene has changed since you asked. Ask again for its answer.
          </p>
        )}
        {shownAnswer.value ? (
          <Results answer={shownAnswer.value} />
        ) : (
          <p class="faint ask-intro">
            Choose a number of the scene and something to measure. <b>Sweep</b> charts the measure
            over a range; <b>Solve</b> finds the exact values at which it changes. To vary another
            part of the scene, pick it on the stage.
          </p>
        )}
      </div>
    </div>
  );
}
