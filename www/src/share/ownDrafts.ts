/** Which draft each piece of work in this tab is saved to. No tab writes over another's work. */
import { signal } from "@preact/signals";
import { act, newWork, orComplain, tryOpen } from "../engine/actions";
import type { Action, SceneCopy } from "../engine/messages";
import { warn } from "../shell/notices";
import { type Draft, keyFor, loadDraft, saveDraft } from "./drafts";

/** A draft as this tab last read or wrote it. */
export interface Claim {
  key: string;
  savedAt: number | undefined;
  /** The scene's version then. */
  version?: string;
}

/** By piece of work. */
export const claims = new Map<string, Claim>();
/** Rises whenever this tab writes a draft. */
export const draftsWritten = signal(0);
let isStorageFailing = false;

/** Saves an edited scene. `unsaved` is what has been done to it since this copy was taken. */
export function keepAsDraft(scene: SceneCopy, unsaved: Action[] = []): void {
  const { work, version, title, token, model, tick } = scene;
  const claim = claims.get(work) ?? { key: keyFor(work), savedAt: undefined };
  const stored = loadDraft(claim.key);
  const isChanged = claim.version !== version || unsaved.length > 0;
  // Stepping through a scene does not fetch it out of the bin.
  if (!isChanged && (!stored || stored.isInBin)) return;
  const isOurs = !stored || stored.savedAt === claim.savedAt;
  const isAsStored = stored?.token === token && !stored.unsaved?.length && unsaved.length === 0;
  if (stored && isAsStored && (isOurs || !isChanged)) {
    claims.set(work, { key: stored.key, savedAt: stored.savedAt, version });
    return;
  }

  const key = isOurs ? claim.key : keyFor(newWork());
  // Work that only makes way for another tab's keeps its place in the list.
  const savedAt =
    (!isOurs && !isChanged && claim.savedAt) || Math.max(Date.now(), (stored?.savedAt ?? 0) + 1);
  const wasSaved = saveDraft({
    key,
    title,
    token,
    savedAt,
    model,
    tick,
    ...(unsaved.length > 0 && { unsaved }),
  });
  if (wasSaved) {
    claims.set(work, { key, savedAt, version });
    // Firefox would ask the user, and clears nothing by itself.
    if (draftsWritten.peek() === 0 && !navigator.userAgent.includes("Firefox"))
      void navigator.storage?.persist?.();
    draftsWritten.value += 1;
  } else if (!isStorageFailing) {
    warn(
      "Autosave is off: this browser's storage is full or forbidden. Keep your work as a link or a file, or delete drafts under Scenes and empty the bin",
    );
  }
  isStorageFailing = !wasSaved;
}

/** Does again what was left undone. A refusal was one the first time too. */
export function replayUnsaved(unsaved: Action[] = []): void {
  for (const action of unsaved) void orComplain(act(action));
}

/** Opens a draft to go on with it. Resolves to the reason for a refusal. */
export function resume({ key, token, savedAt, unsaved }: Draft) {
  const [known] = [...claims].find(([, own]) => own.key === key && own.savedAt === savedAt) ?? [];
  if (known) return tryOpen(token, { work: known });
  const work = newWork();
  claims.set(work, { key, savedAt });
  return tryOpen(token, { work }, () => replayUnsaved(unsaved));
}
