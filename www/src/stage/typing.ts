/** Typing straight into a tile or a part, on the stage or in the table. */
import { effect, signal } from "@preact/signals";
import { opening } from "../engine/state";
import type { Spot } from "../engine/types";
import type { Editor } from "../widgets/TextField";

export interface Entry {
  /** Where it began. It belongs there, whatever is selected by the time that it ends. */
  spot: Spot;
  place: "stage" | "table";
  text: string;
  refusal?: string;
  /** Tells one entry's field from the next. */
  number: number;
}

export const entry = signal<Entry | undefined>(undefined);
let entries = 0;

effect(() => {
  opening.value;
  entry.value = undefined;
});

export const startsMass = (event: KeyboardEvent): boolean =>
  /^[\d.,~#]$/.test(event.key) && !event.ctrlKey && !event.metaKey;

export function beginEntry(place: Entry["place"], { x, y }: Spot, text = ""): void {
  entries += 1;
  entry.value = { spot: { x, y }, place, text, number: entries };
}

/** `home` is where the keyboard goes back to. */
export function editorOf(own: Entry, home: () => HTMLElement | null): Editor {
  const openedIn = opening.peek();
  return {
    text: own.text,
    refusal: own.refusal,
    close() {
      if (entry.peek() !== own) return;
      entry.value = undefined;
      if (document.activeElement?.closest(".tile-editor, .formula"))
        home()?.focus({ preventScroll: true });
    },
    reopen(text, refusal) {
      if (entries !== own.number || opening.peek() !== openedIn) return false;
      entries += 1;
      entry.value = { ...own, text, refusal, number: entries };
      return true;
    },
  };
}

export const stageElement = () => document.getElementById("stage");
