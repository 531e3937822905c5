/** The scenes that may be waiting when the page opens: the tab's own, a link's, and drafts. */
import { isEmbedded } from "../shell/embedding";
import { load } from "../shell/storage";
import type { HistoryState, TabCopy } from "./autosave";
import { type Draft, listDrafts } from "./drafts";

export const hasLink = () => location.hash.length > 1 || location.href.includes("%23");

export const liveDrafts = () => (isEmbedded ? [] : listDrafts().filter(({ isInBin }) => !isInBin));

/** Back and Forward lead to the latest state of the work that was there, and so does a draft's address. */
export function draftAt(address: string): Draft | undefined {
  const state: HistoryState | null = history.state;
  const drafts = liveDrafts();
  return (
    drafts.find(({ key }) => key === state?.draftKey) ??
    drafts.find(({ token }) => address.endsWith(`#${token}`))
  );
}

/** What this tab held, if it is being reloaded or returned to. */
export function tabCopy(): TabCopy | undefined {
  const tab = load<TabCopy>("tab", "sessionStorage");
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isBack = navigation?.type === "reload" || navigation?.type === "back_forward";
  const isSameAddress = [tab?.fragment, tab?.fragmentBefore].includes(location.hash);
  return !isEmbedded && isBack && isSameAddress ? tab : undefined;
}

/** The one that `startUp` will try first, as a token or an address. */
export function likeliestSource(): string | undefined {
  const tab = tabCopy();
  if (tab) return tab.token;
  return hasLink() ? (draftAt(location.href)?.token ?? location.href) : liveDrafts()[0]?.token;
}
