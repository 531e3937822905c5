import { runUntilStill, seek, select, step, togglePlay, travel } from "../engine/actions";
import { controls, map } from "../engine/state";
import { fit, zoomBy } from "../stage/camera";
import { copySelection } from "../tools/selectionActions";
import { SHELL_TOOLS } from "../tools/shellTools";
import { putDown, tool } from "../tools/toolState";
import { isMap } from "./modelUi";
import { dialog, typedAhead } from "./preferences";

export interface Shortcut {
  /** As `KeyboardEvent.key`, after "Ctrl+" (or Command) and "Shift+" where they are needed. */
  keys: string[];
  label: string;
  run: () => void;
}

const show = (name: typeof dialog.value) => () => {
  dialog.value = name;
};

const takeUp = (id: string) => () => {
  tool.value = id;
};

function selectAll(): void {
  if (isMap()) select(map.peek());
}

export function shortcuts(): Shortcut[] {
  const brushes = [
    ...SHELL_TOOLS.slice(0, isMap() ? undefined : 1),
    ...(controls.value?.brushes ?? []),
  ].flatMap(({ id, label, shortcut }) =>
    shortcut ? [{ keys: [shortcut.toUpperCase()], label, run: takeUp(id) }] : [],
  );
  return [
    { keys: ["N", "]"], label: "Step", run: () => step(1) },
    { keys: ["B", "["], label: "Step back", run: () => step(-1) },
    { keys: ["Space"], label: "Play or pause", run: togglePlay },
    { keys: ["Home"], label: "Back to the start", run: () => seek(0) },
    { keys: ["End"], label: "Run until still", run: runUntilStill },
    { keys: ["Ctrl+Z"], label: "Undo", run: () => travel("undo") },
    { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], label: "Redo", run: () => travel("redo") },
    { keys: ["Ctrl+A"], label: "Make the whole map the selection", run: selectAll },
    { keys: ["Ctrl+C"], label: "Copy the selection", run: () => copySelection() },
    { keys: ["Ctrl+X"], label: "Cut the selection", run: () => copySelection(true) },
    ...brushes,
    { keys: ["+", "="], label: "Zoom in", run: () => zoomBy(1.4) },
    { keys: ["-"], label: "Zoom out", run: () => zoomBy(1 / 1.4) },
    { keys: ["F"], label: "Fit the map", run: fit },
    { keys: ["/"], label: "Search", run: show("find") },
    { keys: ["Escape"], label: "Be done with the tool", run: putDown },
    { keys: ["L"], label: "Lessons", run: show("lessons") },
    { keys: ["G"], label: "Scenes", run: show("gallery") },
    { keys: ["S"], label: "Share", run: show("share") },
    { keys: ["?"], label: "Help", run: show("help") },
  ];
}

/** Whether keys and pastes belong to a field or a dialog, and not to the scene. */
export function isSpokenFor({ target }: Event): boolean {
  const fields = "input:not([type=range], [type=radio], [type=checkbox]), textarea, select";
  return target instanceof Element && target.closest(`${fields}, dialog, [popover]`) !== null;
}

function nameOf(event: KeyboardEvent): string {
  const key =
    event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const hasCtrl = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  return hasCtrl ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key;
}

export function listenForShortcuts(): void {
  let clicked: Element | null = null;
  addEventListener("pointerdown", ({ target }) => {
    clicked = (target as Element).closest("button, input, label");
  });
  addEventListener("keydown", (event) => {
    const isLetter = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
    if (dialog.peek() === "find" && !isSpokenFor(event) && isLetter) {
      // The search is still loading, and these letters are meant for it.
      typedAhead.value += event.key;
      return event.preventDefault();
    }
    if (event.defaultPrevented || isSpokenFor(event) || (event.altKey && !event.ctrlKey)) return;
    const name = nameOf(event);
    if (name === "Tab") clicked = null;
    const control =
      event.target instanceof Element ? event.target.closest("button, input, summary") : null;
    // A control reached by keyboard keeps its own keys.
    const ownKeys = control?.matches("[type=range]") ? ["Home", "End"] : ["Space"];
    if (control && !clicked?.contains(control) && ownKeys.includes(name)) return;
    if (name === "Ctrl+C" && getSelection()?.toString()) return;
    const shortcut = shortcuts().find(({ keys }) => keys.includes(name));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run();
  });
}
