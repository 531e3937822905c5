/** Short steps that drive the live scene. A model brings its lessons as files. */
import { ChevronLeft, ChevronRight, Eye, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { act, open } from "../engine/actions";
import { actionsSent } from "../engine/journal";
import type { LessonPlace } from "../engine/messages";
import { lesson, playing } from "../engine/state";
import { pane } from "../shell/preferences";
import { chosenForm, namedRows } from "../table/sheets";
import { Button } from "../widgets/Button";
import { closeDialog, Dialog } from "../widgets/Dialog";
import "../gallery/gallery.css";
import "./lessons.css";

interface Moment {
  text: string;
  /** A scenario, opened at its own tick. Without one, the scene stays. */
  scene?: object;
  /** A scene of the gallery, which `scene` then only changes. */
  from?: string;
  plays?: boolean;
  /** The table's form. */
  form?: string;
  /** The rows of the table that the text speaks of. */
  rows?: string[];
}

interface Lesson {
  title: string;
  about: string;
  steps: (Moment & { answer?: Moment })[];
}

const fileName = (path: string) => path.replace(/.*\//, "");
const byName = <T,>(files: Record<string, T>) =>
  Object.fromEntries(Object.entries(files).map(([path, file]) => [fileName(path), file]));

const LESSONS = byName(
  import.meta.glob<Lesson>("../../../crates/**/lessons/*.json", { eager: true, import: "default" }),
);
const SCENES = byName(
  import.meta.glob<object>("../../../crates/**/scenes/*.json", {
    eager: true,
    import: "default",
  }),
);
const NAMES = Object.keys(LESSONS).sort();

function momentAt({ name, step, isRevealed }: LessonPlace): Moment | undefined {
  const found = LESSONS[name]?.steps[step];
  return isRevealed ? found?.answer : found;
}

/** The place last asked for, and how many actions had been sent by then. */
let wanted: { place: LessonPlace | undefined; actions: number } | undefined;

/** Goes to a place in a lesson or, without one, leaves the lesson and keeps its scene. */
function goTo(place: LessonPlace | undefined): void {
  const { scene, from, form = "", plays } = (place && momentAt(place)) ?? {};
  let done: Promise<unknown>;
  if (place && (scene || from)) {
    const file = { ...SCENES[`${from}.json`], ...scene, title: LESSONS[place.name]?.title };
    done = open(JSON.stringify(file), { lesson: place, isPassing: true });
    pane.value = "tick";
    chosenForm.value = form;
  } else {
    done = act({ kind: "lesson", place });
  }
  const actions = actionsSent.peek();
  wanted = { place, actions };
  void done.then(() => {
    if (plays && actionsSent.peek() === actions) playing.value = true;
  });
}

const startOf = (name: string | undefined) =>
  name ? { name, step: 0, isRevealed: false } : undefined;

/** A second press counts from where the first leads, even before that is on show. */
function turn(by: number): void {
  const isLatest = wanted?.actions === actionsSent.peek();
  const from = isLatest ? wanted?.place : lesson.peek();
  if (!from) return;
  const step = Math.max(0, from.step + by);
  if (LESSONS[from.name]?.steps[step]) goTo({ name: from.name, step, isRevealed: false });
  else goTo(startOf(NAMES[NAMES.indexOf(from.name) + 1]));
}

export function Lessons() {
  const begin = (name: string) => () => {
    goTo(startOf(name));
    closeDialog();
  };
  return (
    <Dialog title="Lessons">
      <p class="faint">
        Each takes a minute or two, and runs on the live scene. Undo brings your own scene back.
      </p>
      {NAMES.map((name, n) => (
        <button key={name} type="button" class="card" onClick={begin(name)}>
          <b>
            {n + 1}. {LESSONS[name]?.title}
          </b>
          <span>{LESSONS[name]?.about}</span>
        </button>
      ))}
    </Dialog>
  );
}

export function LessonBar() {
  const place = lesson.value;
  const moment = place && momentAt(place);
  useEffect(() => {
    namedRows.value = moment?.rows ?? [];
    return () => {
      namedRows.value = [];
    };
  }, [moment]);
  if (!place) return null;
  const { title, steps = [] } = LESSONS[place.name] ?? {};
  const step = steps[place.step];
  const following = NAMES[NAMES.indexOf(place.name) + 1];
  const isLast = place.step === steps.length - 1;
  return (
    <section class="lesson" aria-label="Lesson">
      <div aria-live="polite">
        <h2>
          {title}{" "}
          <span class="faint">
            {place.step + 1} of {steps.length}
          </span>
        </h2>
        <p>{moment?.text}</p>
      </div>
      <div class="lesson-buttons">
        {step?.answer && !place.isRevealed && (
          <Button
            icon={Eye}
            label="Reveal"
            look="outline"
            onClick={() => goTo({ ...place, isRevealed: true })}
          />
        )}
        <Button
          icon={ChevronLeft}
          label="Previous"
          iconOnly
          disabled={place.step === 0}
          onClick={() => turn(-1)}
        />
        <Button
          icon={ChevronRight}
          label={!isLast ? "Next" : following ? "Next lesson" : "Done"}
          look="primary"
          onClick={() => turn(1)}
        />
        <Button icon={X} label="Leave the lesson" iconOnly onClick={() => goTo(undefined)} />
      </div>
    </section>
  );
}
