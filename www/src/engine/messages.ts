/** What passes between the page and the simulation's worker. */
import type { Command, Details, Edit, Spot, Status, View, When } from "./types";

export interface LessonPlace {
  /** The lesson's file. */
  name: string;
  step: number;
  isRevealed: boolean;
}

/** Which scene a reply is about. Only the worker gives these out; a title is never an identity. */
export interface Identity {
  /** One piece of work, which is one draft. It stays the same through a switch of model. */
  work: string;
  /** Rises with each scene that is opened. Undo returns to an earlier number. */
  opening: number;
  /** Changes with every change to the scenario, and with the opening. */
  version: string;
  /** The user has changed this piece of work, and not only looked at it. */
  isEdited: boolean;
  lesson: LessonPlace | undefined;
}

/** A scene, whole. */
export interface SceneCopy extends Identity {
  token: string;
  title: string;
  model: string;
  tick: number;
}

/** A scene that was left for a model that could use nothing of it. */
export type SetAside = Pick<SceneCopy, "work" | "token" | "model" | "isEdited">;

export interface Open {
  kind: "open";
  /** A scenario, a link, a token or `scene:NAME`; as a blob, also a game's own file. */
  source: string | Blob;
  work: string;
  isEdited?: boolean | undefined;
  lesson?: LessonPlace | undefined;
  /** One of a series, such as a lesson's. Unless it is edited, the next takes its place in undo. */
  isPassing?: boolean;
}

/** All that a user can do to a scene. It is plain data, so that it can be stored and done again. */
export type Action =
  | Open
  /** `work` is for the model's own sample, should that be opened. */
  | { kind: "switchModel"; model: string; work: string }
  /** Opens the selection as a new piece of work. */
  | { kind: "cutOut"; work: string }
  | { kind: "undo" | "redo" }
  | { kind: "lesson"; place: LessonPlace | undefined }
  | { kind: "edit"; edit: Edit; when: When; joinsLast: boolean }
  | { kind: "paintSelection"; token: string; when: When }
  | { kind: "moveSelection"; dx: number; dy: number; when: When }
  | { kind: "typeInto"; spot: Spot; text: string; when: When }
  | { kind: "command"; command: Command }
  | { kind: "step"; ticks: number }
  | { kind: "seekTyped"; text: string };

export interface Outcome {
  scene: Identity;
  /** What the action had to leave out or set aside. */
  notices: string[];
}

/** All that autosave needs, taken at one moment. */
export interface Work {
  /** The scenes that were left since the last time, oldest first. */
  left: SceneCopy[];
  shown: SceneCopy;
  setAside: SetAside[];
  /** How many actions have gone into these, refused ones included. */
  actionsDone: number;
}

export interface Request {
  /** How many ticks further to head. */
  ticks: number;
  view: View | undefined;
  /** Whether to draw a tick that is only on the way to the goal. */
  drawPassing: boolean;
  /** The way to the goal has taken a while already, and is not play. */
  isLongRun: boolean;
  knownVersion: string | undefined;
}

export interface Reply {
  scene: Identity;
  actionsDone: number;
  status: Status;
  details?: Details;
  /** A bitmap and a key for each pane, and the stops of any scale of colours. */
  picture?: { bitmaps: ImageBitmap[]; keys: string[]; scale: [number[], string][]; view: View };
}
