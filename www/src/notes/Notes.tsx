/** A poster's notes on the stage. They are only ever text. */
import { signal } from "@preact/signals";
import { seek } from "../engine/actions";
import { areaOf, clamp } from "../engine/geometry";
import { details, tick } from "../engine/state";
import type { Note, View } from "../engine/types";
import { isEmbedded } from "../shell/embedding";
import { dialog } from "../shell/preferences";
import { place } from "../stage/camera";
import { inPixels } from "../stage/Overlay";
import { brush } from "../tools/toolState";
import { Button } from "../widgets/Button";
import "./notes.css";

/** The one that the form is changing. Without it, the form makes a new one. */
export const editedNote = signal<Note | undefined>(undefined);

function NoteButton({ note }: { note: Note }) {
  const edit = () => {
    editedNote.value = note;
    dialog.value = "note";
  };
  return (
    <button
      type="button"
      class="note"
      title="Change this note"
      disabled={isEmbedded}
      onClick={edit}
    >
      {note.text}
    </button>
  );
}

export function Pins({ view }: { view: View }) {
  const room = Math.min(220, view.width - 8);
  return (details.value?.notes ?? []).map((note, n) => {
    if (!note.at || note.tick > tick.value) return null;
    const { left, top, width, height } = place(view, areaOf(note.at));
    const x = left + width / 2;
    if (x < 0 || x > view.width || top + height < 0 || top > view.height) return null;
    const isBelow = top < 70;
    const start = clamp(x - room / 2, 4, view.width - room - 4);
    const style = inPixels({
      left: start,
      top: isBelow ? top + 0.85 * height : top + 0.15 * height,
      width: room,
      "--at": x - start,
    });
    return (
      <div
        key={`${n}${note.text}`}
        class={`pin ${isBelow ? "below" : ""} ${brush.value ? "out-of-the-way" : ""}`}
        style={style}
      >
        <NoteButton note={note} />
      </div>
    );
  });
}

/** The notes without a tile whose tick came last, and the way to the next note. */
export function TickNotes() {
  const notes = details.value?.notes ?? [];
  const due = notes.filter((note) => !note.at && note.tick <= tick.value);
  const latest = Math.max(...due.map((note) => note.tick));
  const next = Math.min(...notes.map((note) => note.tick).filter((at) => at > tick.value));
  return (
    <div class="tick-notes">
      {due
        .filter((note) => note.tick === latest)
        .map((note) => (
          <NoteButton key={note.text} note={note} />
        ))}
      {Number.isFinite(next) && (
        <Button label={`Next note: tick ${next}`} look="outline" onClick={() => seek(next)} />
      )}
    </div>
  );
}
