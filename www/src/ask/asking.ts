/** The question being put together and its last answer. Both outlast the tab. */
import { computed, effect, signal } from "@preact/signals";
import type { Change, Choices, Format, Question, Sweep, Table } from "../../generated/tools";
import { newWork, open } from "../engine/actions";
import { engine } from "../engine/client";
import type { SceneCopy } from "../engine/messages";
import { heat, identity, opening } from "../engine/state";
import { isScale, withUnit } from "../heat/degrees";
import { startTools } from "../jobs/load";
import { createRunner } from "../jobs/runner";
import { shareOut } from "../jobs/shareOut";

const FORMATS: Format[] = ["tsv", "html", "markdown", "bbcode", "csv"];

export interface Answer {
  /** The scene that was asked about. */
  scene: SceneCopy;
  question: Question;
  sweep: Sweep;
  changes: Change[] | undefined;
  summary: string;
  table: Table;
  written: (formats: Format[]) => Promise<string[]>;
}

export const runner = createRunner(startTools);
const answer = signal<Answer | undefined>(undefined);
/** The values of the answer's points that have been opened as scenes, by their piece of work. */
const points = new Map<string, number>();

/** The value of the point that is on the stage, as it was opened. */
export const opened = computed(() => {
  answer.value;
  return identity.value?.isEdited ? undefined : points.get(identity.value?.work ?? "");
});

/** The answer, for as long as the scene on show is the one asked about, or one of its points. */
export const shownAnswer = computed(() => {
  const isAsAsked = answer.value?.scene.version === identity.value?.version;
  return isAsAsked || opened.value !== undefined ? answer.value : undefined;
});

/** There was an answer about this scene, before it changed. */
export const isOutdated = computed(
  () => !shownAnswer.value && answer.value?.scene.opening === opening.value,
);

let askedIn: number | undefined;

/** As typed; the engine fills in what is empty. */
export const form = {
  vary: signal(""),
  from: signal(""),
  to: signal(""),
  materials: signal(""),
  points: signal(""),
  measure: signal(""),
  place: signal(""),
  when: signal(""),
  above: signal(""),
  ticks: signal(""),
  seeds: signal(""),
};

// Ranges and names mean nothing in another scene.
effect(() => {
  const isAsked = opening.value === askedIn || opened.peek() !== undefined;
  if (isAsked) return;
  runner.reset();
  for (const field of Object.values(form)) field.value = "";
});

/** What the form's lists stand at: the user's choice, or else the one that suits the scene. */
export function chosenOf({ parameters, measures }: Choices) {
  return {
    parameter: parameters.find(({ id }) => id === form.vary.value) ?? parameters[0],
    measure: measures.find(({ id }) => id === form.measure.value) ?? measures[0],
  };
}

function questionOf(choices: Choices): Question {
  const { parameter, measure } = chosenOf(choices);
  // With their unit written out, temperatures keep their meaning when the scale is changed.
  const isLevelInDegrees =
    heat.peek() && measure?.id === "temperature" && form.when.peek() !== "half";
  const inDegrees = isScale(parameter?.unit) && heat.peek() ? [form.from, form.to] : [];
  for (const field of isLevelInDegrees ? [...inDegrees, form.above] : inDegrees)
    field.value = withUnit(field.peek());
  return {
    vary: parameter?.id,
    from: (parameter?.choices ? form.materials : form.from).peek(),
    to: parameter?.choices ? undefined : form.to.peek(),
    points: form.points.peek().trim() || String(choices.points),
    measure: measure && `${measure.id}@${measure.place ? form.place.peek() : ""}`,
    when: measure?.isQuantity ? form.when.peek() : undefined,
    above: form.above.peek(),
    ticks: form.ticks.peek().trim() || String(choices.ticks),
    seeds: form.seeds.peek(),
  };
}

export async function ask(kind: "sweep" | "solve"): Promise<void> {
  const scene = await engine.copyScene();
  askedIn = scene.opening;
  await runner.run(
    async (tools, context) => {
      // The form's own lists may still be those of the scene before the last edit.
      const question = questionOf(await tools.askForm(scene.token));
      const done = await shareOut(tools, context, (worker, n, parts) =>
        worker.runShare(scene.token, question, kind === "solve", n, parts),
      );
      const result = await (kind === "solve" ? tools.solve : tools.sweep)(
        scene.token,
        question,
        FORMATS,
        done,
      );
      return { question, result };
    },
    ({ question, result: [found, [table, texts]] }) => {
      const [sweep, changes] =
        "changes" in found ? [found.sweep, found.changes] : [found, undefined];
      const written = async (formats: Format[]) =>
        formats.map((format) => texts[FORMATS.indexOf(format)] ?? "");
      points.clear();
      answer.value = {
        scene,
        question,
        sweep,
        changes,
        summary: found.summary,
        table,
        written,
      };
    },
  );
}

export function openPoint(
  { scene, question }: Answer,
  value: number,
  seed?: number,
): Promise<void> {
  return runner.run(
    (tools) => tools.tokenAt(scene.token, question, value, seed),
    (point) => {
      const work = newWork();
      points.set(work, value);
      void open(point, { work, isPassing: true });
    },
  );
}
