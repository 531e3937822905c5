import { signal } from "@preact/signals";
import type { Identity } from "../engine/messages";

export interface Notice {
  text: string;
  isProblem: boolean;
  action?: { label: string; run: () => void } | undefined;
  /** The scene that it is about. It leaves with that scene. */
  scene: Identity | undefined;
}

export const notices = signal<Notice[]>([]);

/** The scene of the worker's latest reply. */
let latest: Identity | undefined;

/** Drops the notices about other scenes, and offers (such as Undo) that a change has overtaken. */
export function followScene(scene: Identity): void {
  if (scene.version === latest?.version) return;
  latest = scene;
  notices.value = notices
    .peek()
    .filter(
      ({ scene: about, action }) =>
        !about || (action ? about.version === scene.version : about.opening === scene.opening),
    );
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

function post(notice: Notice): void {
  notices.value = [
    ...notices
      .peek()
      .filter(({ text }) => text !== notice.text)
      .slice(-2),
    notice,
  ];
}

/** News that goes away by itself, after time enough to read it. */
export function notify(text: string, action?: Notice["action"]): void {
  const notice = { text, isProblem: false, action, scene: latest };
  post(notice);
  setTimeout(() => dismiss(notice), (action ? 8000 : 2500) + text.length * 50);
}

const asSentence = (text: string) => (/[.?]$/.test(text) ? text : `${text}.`);

/** A problem stays until it is dismissed or another scene is opened. */
export function complain(text: string): void {
  post({ text: asSentence(text), isProblem: true, scene: latest });
}

/** A problem with the browser stays whichever scene is open. */
export function warn(text: string): void {
  post({ text: asSentence(text), isProblem: true, scene: undefined });
}
