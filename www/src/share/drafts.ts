/** Autosaved work, in the browser's storage. Nothing leaves it but by the user's hand. */
import type { Action } from "../engine/messages";
import { keysStarting, load, save } from "../shell/storage";

const PREFIX = "draft:";

/** The first release stored only `title`, `token` and `savedAt`. */
export interface Draft {
  key: string;
  title: string;
  token: string;
  /** Milliseconds since 1970. A tab that finds another time than it left knows of a second writer. */
  savedAt: number;
  model?: string;
  tick?: number;
  /** What was done after `token` was taken, if the page was left before the result came back. */
  unsaved?: Action[];
  isInBin?: boolean;
}

export const keyFor = (work: string): string => PREFIX + work;

export function loadDraft(key: string): Draft | undefined {
  const draft = load<Omit<Draft, "key">>(key);
  return typeof draft?.token === "string" ? { ...draft, key } : undefined;
}

/** Newest first, those in the bin included. */
export function listDrafts(): Draft[] {
  const drafts = keysStarting(PREFIX).flatMap((key) => loadDraft(key) ?? []);
  return drafts.sort((a, b) => b.savedAt - a.savedAt);
}

/** Says whether there was room. */
export const saveDraft = ({ key, ...draft }: Draft): boolean => save(key, draft);

/** Moves a draft into the bin, or out of it. Says whether that worked. */
export function setInBin(key: string, isInBin: boolean): boolean {
  const draft = loadDraft(key);
  return draft !== undefined && saveDraft({ ...draft, isInBin });
}

/** Deletes these for good, unless one has been taken up again since. */
export function emptyBin(drafts: Draft[]): void {
  for (const { key } of drafts) if (loadDraft(key)?.isInBin) save(key, undefined);
}
