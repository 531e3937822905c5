/** Readings from the game, set beside the scene. */
import { computed, effect, signal } from "@preact/signals";
import { CircleCheck, Crosshair, TriangleAlert } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Difference, Verdict } from "../../generated/tools";
import { seek, select } from "../engine/actions";
import { engine } from "../engine/client";
import { areaOf } from "../engine/geometry";
import { details, version } from "../engine/state";
import { ReasonCard } from "../inspector/Story";
import { Entry } from "../jobs/Entry";
import { startTools } from "../jobs/load";
import { createRunner } from "../jobs/runner";
import { checkedAgainst } from "../saves/chosen";
import { readings } from "../share/files";
import { lazy } from "../shell/lazy";
import { isMap } from "../shell/modelUi";
import { reveal } from "../stage/camera";
import { Button } from "../widgets/Button";
import { Segments, Select } from "../widgets/Choices";
import { Understood } from "./Understood";
import "./check.css";

const runner = createRunner(startTools);
const firstTile = signal("");
const firstTick = signal("");
const chosenQuantity = signal("");
/** Those of tiles or parts. There are none if the columns are the scene's own gauges. */
const quantities = computed(() => details.value?.quantities ?? []);
/** What was set for another scene is left out, if this one has no field for it. */
const placing = computed(() => ({
  first_tile: isMap() ? firstTile.value : "",
  first_tick: firstTick.value,
  quantity: quantities.value.find(({ id }) => id === chosenQuantity.value)?.id ?? "",
}));
/** What is being asked, as one text. */
const question = computed(() => JSON.stringify([readings.value, placing.value]));

const WORDS = {
  tiles: {
    example: "Tick  1    2    3\n0     0    16   0\n1     4    9    3",
    help: "Build the same start here as in your game, step the game in debug mode, and paste what you read, from a spreadsheet or a post. A heading row, a tick column and units are all optional; leave a cell blank if you did not read it. The game cuts masses to one decimal, and the check allows for that.",
  },
  parts: {
    example: "Tick  cabin  hold\n0     1.5    0\n1     1.48   0.03",
    help: "Paste your numbers, from a spreadsheet or a post, with each column headed by the name of its part. Leave a cell blank if you did not read it. A number agrees if it matches to the digits that you typed.",
  },
  gauges: {
    example: "Headed as in History",
    help: "Paste your numbers, from a spreadsheet or a post, with each column headed by the name of its gauge, as in History. Leave a cell blank if you did not read it. A number agrees if it matches to the digits that you typed.",
  },
};

function columns(): keyof typeof WORDS {
  if (isMap()) return "tiles";
  return quantities.value.length > 0 ? "parts" : "gauges";
}

/** With all that it is about: it is shown only while the scene and the readings are still those. */
const last = signal<{ verdict: Verdict; version: string; question: string } | undefined>(undefined);
const verdict = computed(() =>
  last.value?.version === version.value && last.value.question === question.value
    ? last.value.verdict
    : undefined,
);

effect(() => {
  version.value;
  question.value;
  runner.reset();
});

async function check(event: Event): Promise<void> {
  event.preventDefault();
  last.value = undefined;
  const asked = question.peek();
  const text = readings.peek();
  const placed = placing.peek();
  const scene = await engine.copyScene();
  await runner.run(
    (tools) => tools.check(scene.token, text, placed),
    (found) => {
      last.value = { verdict: found, version: scene.version, question: asked };
    },
  );
}

function show({ tick, tile, subject }: Difference): void {
  seek(tick);
  if (subject) select(areaOf(tile));
  if (isMap()) reveal(areaOf(tile));
}

const TwoSaves = lazy(async () => (await import("../saves/TwoSaves")).TwoSaves);

export function Check() {
  // Two saves bring their own scene, so that check is offered with any map.
  const chooser = (isMap() || checkedAgainst.value === "saves") && (
    <Segments
      label="Check against"
      value={checkedAgainst.value}
      choices={[
        { id: "readings", label: "Readings" },
        { id: "saves", label: "Two saves" },
      ]}
      choose={(id) => {
        checkedAgainst.value = id;
      }}
    />
  );
  if (checkedAgainst.value === "saves") return <TwoSaves chooser={chooser} />;
  const { example, help } = WORDS[columns()];
  return (
    <div class="bench">
      <form onSubmit={check}>
        {chooser}
        <label class="labelled readings">
          <span>Readings: ticks down, {columns()} across</span>
          <textarea
            class="input"
            wrap="off"
            spellcheck={false}
            placeholder={example}
            value={readings.value}
            onInput={({ currentTarget }) => {
              readings.value = currentTarget.value;
            }}
          />
        </label>
        <div class="pair">
          {quantities.value.length > 1 && (
            <div class="labelled">
              <span>Quantity</span>
              <Select
                label="Quantity"
                value={placing.value.quantity}
                choices={[{ id: "", label: "auto" }, ...quantities.value]}
                choose={(id) => {
                  chosenQuantity.value = id;
                }}
              />
            </div>
          )}
          {isMap() && (
            <Entry
              label="First tile"
              text={firstTile}
              placeholder="auto"
              about="The tile of the first column, if no heading row numbers them"
            />
          )}
          <Entry
            label="First tick"
            text={firstTick}
            placeholder="0"
            about="The tick of the first row, if there is no column of ticks"
          />
          <Button label="Check" type="submit" look="primary" />
        </div>
      </form>
      <div>
        <runner.Status />
        {verdict.value ? <Finding verdict={verdict.value} /> : <p class="faint">{help}</p>}
      </div>
    </div>
  );
}

function Finding({ verdict: { first, summary, understood } }: { verdict: Verdict }) {
  // A skipped cell with a number in it may have been meant as a reading.
  const cells = understood.lines.flatMap((each) => each.cells);
  const isClean = !first && !cells.some(({ role, text }) => role === "skipped" && /\d/.test(text));
  const line = useRef<HTMLParagraphElement>(null);
  useEffect(() => line.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <>
      <Understood grid={understood} />
      <p ref={line} class={`verdict ${isClean ? "" : "differs"}`} role="status">
        {isClean ? <CircleCheck size={18} aria-hidden /> : <TriangleAlert size={18} aria-hidden />}
        {summary}
      </p>
      {first && (
        <div>
          <Button
            icon={Crosshair}
            label="Show it on the stage"
            look="outline"
            onClick={() => show(first)}
          />
        </div>
      )}
      {first?.rule && (
        <div class="reasons">
          <p class="faint">
            What the model did there, from tick {first.tick - 1}. {first.rule.before}
          </p>
          {first.rule.reasons.map((reason) => (
            <ReasonCard key={reason} reason={reason} />
          ))}
          {first.rule.reasons.length === 0 && <p>No rule acted on it.</p>}
        </div>
      )}
    </>
  );
}
