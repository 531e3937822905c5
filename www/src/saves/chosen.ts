/** The saves that the user has handed over. The page holds only their handles, and no bytes. */
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import type { View } from "../engine/types";
import { dialog, pane } from "../shell/preferences";

export const isSave = (file: File): boolean => /\.sav$/i.test(file.name);

/** The one that is being opened. */
export const colonyFile = signal<File | undefined>(undefined);
/** The last that was opened and has several asteroids. */
export const clusterFile = signal<File | undefined>(undefined);

export function openSave(file: File): void {
  colonyFile.value = file;
  dialog.value = "colony";
}

/** What the Check tab sets the scene beside. */
export const checkedAgainst = signal<"readings" | "saves">("readings");
export const savePair = signal<[File | undefined, File | undefined]>([undefined, undefined]);
/** The map of where a replay agrees, while there is one to lay over the stage. */
export const agreementLayer = signal<FunctionComponent<{ view: View }> | undefined>(undefined);

export function checkSaves(pair = savePair.peek()): void {
  savePair.value = pair;
  checkedAgainst.value = "saves";
  pane.value = "check";
}
