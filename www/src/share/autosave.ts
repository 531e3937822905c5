/** Keeps the tab's own copy, the drafts and the address bar up to date. */
import { effect, signal } from "@preact/signals";
import { finishTyping } from "../engine/actions";
import { engine, refusalOf } from "../engine/client";
import { actionsAnswered, actionsSent, forgetUpTo, unsavedActions } from "../engine/journal";
import type { Action, LessonPlace, SetAside, Work } from "../engine/messages";
import { moment, playing } from "../engine/state";
import { save } from "../shell/storage";
import { keyFor } from "./drafts";
import { type Claim, claims, keepAsDraft } from "./ownDrafts";

/** Milliseconds between changes of address. Safari allows 100 in 30 s. */
const ADDRESS_PAUSE = 500;
/** Milliseconds between saves while nothing but the tick changes. */
const PAUSE_WHILE_PLAYING = 3000;
/** A longer token stays out of the address bar, which it would slow down. */
const LONGEST_IN_ADDRESS = 16_000;

/** What a reload of this tab goes back to. The first release stored only the first three. */
export interface TabCopy {
  token: string;
  /** The address's fragment at the time: another one means that a link was opened. */
  fragment: string;
  /** The one before it. A reload keeps the address of its first moment, which may then be replaced. */
  fragmentBefore?: string;
  draftKey: string | undefined;
  work?: string;
  isEdited?: boolean;
  lesson?: LessonPlace | undefined;
  /** Those of the scene, and of the scenes that are set aside. */
  claims?: [work: string, Claim][];
  setAside?: SetAside[];
  unsaved?: Action[];
}

export const lastToken = signal<string | undefined>(undefined);

export const linkTo = (token: string): string => `${location.origin}${location.pathname}#${token}`;

const sleep = (milliseconds: number) => new Promise((wake) => setTimeout(wake, milliseconds));

/** What an entry of the browser's history knows. Its address may lag behind the work. */
export interface HistoryState {
  work: string;
  draftKey: string;
}

let saved: Work | undefined;
/** The fragment that `saved` belongs with. */
let fragment = location.hash;
let fragmentBefore = fragment;
let isAddressDue = false;
let isSaving = false;
let isStale = false;

function keepTabCopy(unsaved: Action[] = []): void {
  if (!saved) return;
  const { token, work, isEdited, lesson } = saved.shown;
  const { setAside } = saved;
  const own = [...claims].filter(([id]) => id === work || setAside.some((it) => it.work === id));
  const copy: TabCopy = {
    token,
    fragment,
    fragmentBefore,
    draftKey: claims.get(work)?.key,
    work,
    isEdited,
    lesson,
    claims: own,
    setAside,
    unsaved,
  };
  // An older copy must not outlive a newer one that would not fit.
  if (!save("tab", copy, "sessionStorage")) save("tab", undefined, "sessionStorage");
}

function markHistoryEntry(work: string): void {
  const state: HistoryState = { work, draftKey: claims.get(work)?.key ?? keyFor(work) };
  const isNew = JSON.stringify(state) !== JSON.stringify(history.state);
  if (isNew && location.hash === fragment) history.replaceState(state, "");
}

async function updateAddress(): Promise<void> {
  if (isAddressDue) return;
  isAddressDue = true;
  await sleep(ADDRESS_PAUSE);
  isAddressDue = false;
  // The user has just gone to another address, whose scene is about to open.
  if (location.hash !== fragment) return;
  const token = lastToken.peek() ?? "";
  history.replaceState(
    history.state,
    "",
    token.length > LONGEST_IN_ADDRESS ? location.pathname : `#${token}`,
  );
  if (location.hash === fragment) return;
  fragmentBefore = fragment;
  fragment = location.hash;
  keepTabCopy();
}

async function saveOnce(): Promise<void> {
  const isFirst = saved === undefined;
  saved = await engine.takeWork();
  forgetUpTo(saved.actionsDone);
  for (const scene of [...saved.left, saved.shown]) if (scene.isEdited) keepAsDraft(scene);
  lastToken.value = saved.shown.token;
  keepTabCopy();
  markHistoryEntry(saved.shown.work);
  if (!isFirst) void updateAddress();
}

async function saveSoon(): Promise<void> {
  isStale = true;
  if (isSaving) return;
  isSaving = true;
  while (isStale) {
    isStale = false;
    const began = performance.now();
    await saveOnce().catch(refusalOf);
    // Packing a large map takes a while, and must not crowd out painting.
    await sleep(4 * (performance.now() - began));
    const isOnlyPlaying = () => playing.peek() && actionsSent.peek() === saved?.actionsDone;
    while (isOnlyPlaying() && performance.now() < began + PAUSE_WHILE_PLAYING) await sleep(20);
  }
  isSaving = false;
}

const upTo = (actions: Action[], isEnd: (action: Action) => boolean) =>
  actions.slice(0, [...actions.map(isEnd), true].indexOf(true));

function isEdit(action: Action): boolean {
  if (action.kind !== "command")
    return ["edit", "paintSelection", "moveSelection", "typeInto"].includes(action.kind);
  const { command } = action;
  return (
    typeof command === "object" && ["title", "notes", "removeEdits"].some((key) => key in command)
  );
}

const leavesScene = ({ kind }: Action) => ["open", "switchModel", "cutOut"].includes(kind);

/** Neither the steps that undo leads through nor a file can be stored. */
const needsThisPage = (action: Action) =>
  action.kind === "undo" ||
  action.kind === "redo" ||
  (action.kind === "open" && typeof action.source !== "string");

/** The worker cannot be waited for now, so what it has not answered is stored, to be done again. */
function saveOnLeaving(): void {
  const unsaved = upTo(unsavedActions(), needsThisPage);
  const toThisScene = upTo(unsaved, leavesScene);
  if (saved && toThisScene.some(isEdit)) keepAsDraft(saved.shown, toThisScene);
  keepTabCopy(unsaved);
}

/** Asks before leaving, in the rare moment when an action could be neither saved nor stored. */
function holdIfUnsafe(event: BeforeUnloadEvent): void {
  const unsaved = unsavedActions();
  const toOtherScenes = unsaved.slice(upTo(unsaved, leavesScene).length);
  if (unsaved.some(needsThisPage) || toOtherScenes.some(isEdit)) event.preventDefault();
}

export function startAutosave(): void {
  effect(() => {
    moment.value;
    actionsAnswered.value;
    void saveSoon();
  });
  addEventListener("hashchange", () => {
    fragment = location.hash;
    fragmentBefore = fragment;
  });
  addEventListener("pagehide", () => {
    finishTyping();
    saveOnLeaving();
  });
  addEventListener("beforeunload", holdIfUnsafe);
  // A phone may end a hidden tab without another word.
  document.addEventListener("visibilitychange", () => document.hidden && saveOnLeaving());
  // Another tab has written. If that was over this scene's draft, this scene gets one of its own.
  addEventListener("storage", () => saved?.shown.isEdited && keepAsDraft(saved.shown));
}
