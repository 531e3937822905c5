/** Decides what the page opens with. */
import { type Attempt, newWork, open, orComplain, tryOpen } from "../engine/actions";
import { crash, engine } from "../engine/client";
import { previewFrontDoor, startPump } from "../engine/pump";
import { goOffline } from "../offline/register";
import { isEmbedded } from "../shell/embedding";
import { MODELS } from "../shell/models";
import { complain, notify } from "../shell/notices";
import { type HistoryState, startAutosave, type TabCopy } from "./autosave";
import { loadDraft } from "./drafts";
import { claims, replayUnsaved, resume } from "./ownDrafts";
import { followViewpoint } from "./viewpoint";
import { draftAt, hasLink, liveDrafts, tabCopy } from "./waiting";

const FRONT_DOOR = `scene:${MODELS[0].sample}`;

function openAddress(address: string): Attempt {
  const state: HistoryState | null = history.state;
  const draft = draftAt(address);
  return draft ? resume(draft) : tryOpen(address, state ? { work: state.work } : {});
}

/** No scene is open yet, so this one will be the first. */
function openFrontDoor(): Attempt {
  const work = newWork();
  const attempt = tryOpen(FRONT_DOOR, { work });
  previewFrontDoor(work);
  return attempt;
}

function reopen(tab: TabCopy): Attempt {
  const { token, work = newWork(), isEdited, lesson, draftKey } = tab;
  // Versions count from the load of a page, so the stored ones say nothing.
  for (const [id, { key, savedAt }] of tab.claims ?? []) claims.set(id, { key, savedAt });
  const draft = draftKey ? loadDraft(draftKey) : undefined;
  if (!tab.claims && draft?.token === token)
    claims.set(work, { key: draft.key, savedAt: draft.savedAt });
  void engine.restore(tab.setAside ?? []);
  return tryOpen(token, { work, isEdited, lesson, isPassing: lesson !== undefined }, () =>
    replayUnsaved(tab.unsaved),
  );
}

export async function startUp(): Promise<void> {
  const refusals: string[] = [];
  const opens = async (attempt: Attempt) => {
    const refusal = await attempt;
    if (refusal) refusals.push(refusal);
    return !refusal;
  };
  // Read once: the address may change while a module loads.
  const address = hasLink() ? location.href : undefined;
  const tab = tabCopy();
  const [draft] = liveDrafts();

  if ((tab && (await opens(reopen(tab)))) || (address && (await opens(openAddress(address))))) {
    // The tab's own scene, or a link, is opened as it is.
  } else if (draft && (await opens(resume(draft)))) {
    notify("Your last work is back.", { label: "Start afresh", run: () => open(FRONT_DOOR) });
  } else if (!(await opens(openFrontDoor()))) {
    crash.value ??= refusals.pop();
    return;
  }
  for (const refusal of refusals) complain(refusal);
  startPump();
  followViewpoint();
  if (!isEmbedded) {
    startAutosave();
    if (import.meta.env.PROD) void goOffline();
  }
  if (hasLink() && location.href !== address) void orComplain(openAddress(location.href));
  addEventListener("hashchange", ({ newURL }) => {
    if (hasLink() || history.state) void orComplain(openAddress(hasLink() ? newURL : FRONT_DOOR));
  });
}
