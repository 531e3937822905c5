/** Vary one number, watch one measure. */
import { useEffect } from "preact/hooks";
import { engine } from "../engine/client";
import { extent, map, selectedSpot, selection, version } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";
import { Entry } from "../jobs/Entry";
import { withTools } from "../jobs/load";
import { Button } from "../widgets/Button";
import { Select } from "../widgets/Choices";
import { ask, form, isOutdated, runner, shownAnswer } from "./asking";
import { Results } from "./Results";
import "./ask.css";

export function Ask() {
  const choices = useAnswer(JSON.stringify([version.value, selection.value]), async () => {
    const { token } = await engine.copyScene();
    return withTools((tools) => tools.askChoices(token));
  });
  const [knobs = [], measures = [], [points, ticks] = ["", ""]] = choices ?? [];
  // Picking a tile on the stage chooses its number.
  useEffect(() => {
    form.vary.value = "";
  }, [selection.value]);
  const spot = selectedSpot.value;
  const picked =
    spot &&
    knobs.find(
      ({ id }) =>
        id.endsWith(map.value.height === 1 ? `@${spot.x}` : `@${spot.x},${spot.y}`) &&
        !id.startsWith("edit"),
    );
  const knob = knobs.find(({ id }) => id === form.vary.value) ?? picked ?? knobs[0];
  const measure = measures.find(({ id }) => id === form.measure.value) ?? measures[0];
  const put = (kind: "sweep" | "solve") => ask(kind, knob?.id, measure);
  const choose = (field: typeof form.vary) => (id: string) => {
    field.value = id;
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    void put("sweep");
  };
  return (
    <div class="bench">
      <form onSubmit={onSubmit}>
        <div class="labelled">
          <span>
            Vary
            {knob && ` (now ${Number(knob.value.toPrecision(7))} ${knob.unit})`.replace(" )", ")")}
          </span>
          <Select label="Vary" value={knob?.id ?? ""} choices={knobs} choose={choose(form.vary)} />
        </div>
        <div class="pair">
          <Entry label="From" text={form.from} placeholder="auto" />
          <Entry label="To" text={form.to} placeholder="auto" />
          <Entry
            label="Values"
            text={form.points}
            placeholder={String(points)}
            about="How many evenly spaced values to try"
          />
        </div>
        <div class="labelled">
          <span>Measure</span>
          <Select
            label="Measure"
            value={measure?.id ?? ""}
            choices={measures}
            choose={choose(form.measure)}
          />
        </div>
        <div class="pair">
          {measure?.tiles && (
            <Entry
              label={measure.tiles}
              text={form.tiles}
              placeholder="the varied one"
              about={extent.value ? "By its name" : "X, or X,Y, or X,Y,WIDTH,HEIGHT"}
            />
          )}
          <Entry
            label="Is it above"
            text={form.above}
            placeholder="optional"
            about="Turns the measure into a yes or no"
          />
        </div>
        <div class="pair">
          <Entry
            label="Most ticks"
            text={form.ticks}
            placeholder={String(ticks)}
            about="A run ends sooner if the scene comes to rest"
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
            look="outline"
            title="Chart the measure over the range"
          />
          <Button
            label="Solve"
            look="primary"
            title="Find each value at which the measure changes"
            onClick={() => put("solve")}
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
