/** What a user may expect of a tab after each action, worked out without the page's code. */
import { readFileSync } from "node:fs";

/** The titles of the scenes that introduce a model. */
const SAMPLES = Object.fromEntries(
  Object.entries({
    oni: "oni/scenes/4-9-3",
    sand: "sand/scenes/sandbox",
    pressure: "pressure/scenes/one-gift",
    flip: "flip/scenes/splash-pool",
    tanks: "tanks/scenes/spaceship",
  }).map(([model, file]) => [
    model,
    JSON.parse(readFileSync(`crates/models/${file}.json`, "utf8")),
  ]),
);

const kindOf = (model) => (model === "tanks" ? "tanks" : "grid");

export class Tab {
  /** Every piece of work so far, each with its `state` as it was last on show. */
  works = [];
  behind = [];
  ahead = [];
  setAside = {};

  constructor() {
    this.openSample("oni");
  }

  get state() {
    return this.scene.work.state;
  }

  /** A state has a `title`, a `model`, the last typed `mass`, and how often it has `grown`. */
  open(state, more = {}) {
    const work = { state: { grown: 0, ...state }, isEdited: false };
    this.works.push(work);
    this.show(work, more);
  }

  openSample(model) {
    const { title, map } = SAMPLES[model];
    this.open(
      { title, model, width: map?.[0].trim().split(/ +/).length },
      { sampleRows: map?.length ?? 0 },
    );
  }

  show(work, more = {}) {
    const { scene } = this;
    if (scene && !(scene.isLesson && more.isLesson && !scene.work.isEdited))
      this.behind.push({ ...scene, future: [] });
    this.ahead = [];
    this.scene = { work, state: work.state, past: [], future: [], version: Symbol(), ...more };
  }

  become(state) {
    this.scene.state = state;
    this.scene.work.state = state;
  }

  edit(change) {
    const { scene } = this;
    Object.assign(scene, { past: [...scene.past, scene.state], future: [], version: Symbol() });
    scene.work.isEdited = true;
    this.ahead = [];
    this.become({ ...scene.state, ...change });
  }

  travel(isBack) {
    const { scene } = this;
    const [from, to] = isBack ? [scene.past, scene.future] : [scene.future, scene.past];
    if (from.length > 0) {
      to.push(scene.state);
      scene.version = Symbol();
      return this.become(from.pop());
    }
    const [scenesFrom, scenesTo] = isBack ? [this.behind, this.ahead] : [this.ahead, this.behind];
    if (scenesFrom.length === 0) return;
    scenesTo.push(scene);
    this.scene = scenesFrom.pop();
    this.become(this.scene.state);
  }

  switchModel(model) {
    const { work, state, sampleRows } = this.scene;
    if (state.model === model) return;
    const isOwn = work.isEdited || sampleRows === undefined;
    const staysGrid = kindOf(state.model) === kindOf(model);
    let source = this.setAside[kindOf(model)];
    if (staysGrid) source = isOwn || sampleRows > 1 ? work : undefined;
    if (staysGrid && isOwn) work.isEdited = true;
    if (!staysGrid) delete this.setAside[kindOf(model)];
    if (!staysGrid && isOwn) this.setAside[kindOf(state.model)] = work;
    if (!source) return this.openSample(model);
    this.show(source);
    this.become({ ...source.state, model });
  }

  reload() {
    this.hasReloaded = true;
    this.behind = [];
    this.ahead = [];
    Object.assign(this.scene, { past: [], future: [], version: Symbol() });
  }
}
