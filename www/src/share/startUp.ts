/** Decides what the page opens with. */
import { type Attempt, newWork, open, orComplain, tryOpen } from "../engine/actions";
import { crash, engine } from "../engine/client";
import { startPump } from "../engine/pump";
import { goOffline } from "../offline/register";
import { complain, notify } from "../shell/notices";
import { isEmbedded } from "../shell/preferences";
import { load } from "../shell/storage";
import { type HistoryState, startAutosave, type TabCopy } from "./autosave";
import { listDrafts, loadDraft } from "./drafts";
import { claims, redo, resume } from "./ownDrafts";

const FRONT_DOOR = "scene:4-9-3";

const hasLink = () => location.hash.length > 1 || location.href.includes("%23");

const liveDrafts = () => (isEmbedded ? [] : listDrafts().filter(({ isInBin }) => !isInBin));

/** Back and Forward lead to the latest state of the work that was there, and so does a draft's address. */
function openAddress(address: string): Attempt {
  const state: HistoryState | null = history.state;
  const drafts = liveDrafts();
  const draft =
    drafts.find(({ key }) => key === state?.draftKey) ??
    drafts.find(({ token }) => address.endsWith(`#${token}`));
  return draft ? resume(draft) : tryOpen(address, state ? { work: state.work } : {});
}

/** What this tab held, if it is being reloaded or returned to. */
function tabCopy(): TabCopy | undefined {
  const tab = load<TabCopy>("tab", "sessionStorage");
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isBack = navigation?.type === "reload" || navigation?.type === "back_forward";
  const isSameAddress = [tab?.fragment, tab?.fragmentBefore].includes(location.hash);
  return !isEmbedded && isBack && isSameAddress ? tab : undefined;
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
    redo(tab.unsaved),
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
  } else if (!(await opens(tryOpen(FRONT_DOOR)))) {
    crash.value ??= refusals.pop();
    return;
  }
  for (const refusal of refusals) complain(refusal);
  startPump();
  if (!isEmbedded) {
    startAutosave();
    void goOffline();
  }
  if (hasLink() && location.href !== address) void orComplain(openAddress(location.href));
  addEventListener("hashchange", ({ newURL }) => {
    if (hasLink() || history.state) void orComplain(openAddress(hasLink() ? newURL : FRONT_DOOR));
  });
}
