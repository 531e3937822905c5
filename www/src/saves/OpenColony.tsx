/** Opening a save: reading it, choosing an asteroid, and saying what does not act. */
import { useSignal } from "@preact/signals";
import type { Remote } from "comlink";
import { ShieldCheck } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { AsteroidSummary, ColonySummary } from "../../generated/tools";
import { tryOpen } from "../engine/actions";
import { isDark } from "../shell/preferences";
import { Button } from "../widgets/Button";
import { closeDialog, Dialog } from "../widgets/Dialog";
import { clusterFile, colonyFile } from "./chosen";
import { createReader, PRIVACY } from "./reader";
import type { Saves } from "./saves.worker";
import { TilePicture } from "./TilePicture";
import "./saves.css";

const reader = createReader();

interface Card {
  asteroid: AsteroidSummary;
  image: ImageData;
}

/** A colony of one asteroid needs no pictures, and is opened at once. */
async function readColony(saves: Remote<Saves>, file: File) {
  const summary = await saves.summary(file);
  const [only, ...others] = summary.asteroids;
  if (only && others.length === 0)
    return { summary, cards: [], opened: await saves.open(file, only.id) };
  const card = async (asteroid: AsteroidSummary): Promise<Card> => {
    const rgba = await saves.picture(file, asteroid.id, isDark.peek());
    return { asteroid, image: new ImageData(new Uint8ClampedArray(rgba), asteroid.width) };
  };
  return { summary, cards: await Promise.all(summary.asteroids.map(card)) };
}

export function OpenColony() {
  const file = colonyFile.value;
  const summary = useSignal<ColonySummary | undefined>(undefined);
  const cards = useSignal<Card[]>([]);
  /** Set once the asteroid is on the stage. */
  const notices = useSignal<string[] | undefined>(undefined);
  const isWaiting = useSignal(false);

  async function show([token, told]: [string, string[]]): Promise<void> {
    isWaiting.value = true;
    reader.refusal.value = await tryOpen(token);
    isWaiting.value = false;
    if (reader.refusal.peek()) return;
    notices.value = told;
    clusterFile.value = cards.peek().length > 0 ? file : undefined;
  }

  useEffect(() => {
    summary.value = undefined;
    cards.value = [];
    notices.value = undefined;
    if (!file) return;
    void reader.run(
      (saves) => readColony(saves, file),
      (found) => {
        summary.value = found.summary;
        cards.value = found.cards;
        if (found.opened) void show(found.opened);
      },
    );
    return reader.reset;
  }, [file]);

  const choose = (id: number) => file && reader.run((saves) => saves.open(file, id), show);
  const colony = summary.value;
  const isChoosing = cards.value.length > 0 && !notices.value;
  const isBusy = reader.progress.value !== undefined || isWaiting.value;
  return (
    <Dialog
      title={colony ? `${colony.name}, cycle ${colony.cycle}` : "Opening a save"}
      wide={isChoosing}
    >
      <p class="privacy">
        <ShieldCheck size={18} aria-hidden />
        {PRIVACY} No link holds the name of the colony or of a duplicant.
      </p>
      {isBusy && !notices.value && (
        <div class="progress">
          <progress aria-label="Reading the save" value={reader.progress.value ?? 1} />
          <Button label="Cancel" look="outline" onClick={closeDialog} />
        </div>
      )}
      {reader.refusal.value && (
        <>
          <reader.Status />
          <Button label="Back to the scene" look="primary" autofocus onClick={closeDialog} />
        </>
      )}
      {isChoosing && (
        <>
          <h3>Choose an asteroid</h3>
          {file === clusterFile.value && (
            <p class="faint">
              Each opens as it was saved. One that you have changed is a draft, under Scenes.
            </p>
          )}
          <div class="asteroids">
            {cards.value.map(({ asteroid: { id, name, width, height, isDiscovered }, image }) => (
              <button key={id} type="button" onClick={() => choose(id)}>
                <TilePicture image={image} />
                <b>{name}</b>
                <span class="faint">
                  {width} × {height}
                  {!isDiscovered && ", undiscovered"}
                </span>
              </button>
            ))}
          </div>
        </>
      )}
      {notices.value && <WhatActs notices={notices.value} />}
    </Dialog>
  );
}

function WhatActs({ notices }: { notices: string[] }) {
  return (
    <>
      <p>
        Its liquids and gases flow, its heat spreads, and its machines run. To share a build, drag
        round it with the Select tool, and choose <b>Cut out as a scene</b>.
      </p>
      <ul class="save-notices">
        {notices.map((notice) => (
          <li key={notice}>{notice}</li>
        ))}
      </ul>
      <Button label="Show the colony" look="primary" autofocus onClick={closeDialog} />
    </>
  );
}
