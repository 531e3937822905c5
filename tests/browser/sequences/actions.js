/** What a user does. Each acts on the page, and tells `tab` what to expect. None waits for its result. */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { drive, expect } from "../fixture.js";

const LESSON = JSON.parse(readFileSync("crates/models/oni/lessons/2-left-bias.json", "utf8"));

const modelList = (page) => page.getByLabel("Model", { exact: true });
const isMap = (tab) => tab.state.model !== "tanks";

/** Before aiming at something, a user looks whether the scene has come. */
export async function look({ app, page, tab }) {
  await expect(app.field("Title")).toHaveValue(tab.state.title);
  await expect(modelList(page)).toHaveValue(tab.state.model);
}

async function press(page, ...keys) {
  await page.evaluate(() => document.activeElement.blur());
  for (const key of keys) await page.keyboard.press(key);
}

function showLessonStep(tab, step) {
  const { scene } = LESSON.steps[step];
  if (scene)
    tab.open(
      { title: LESSON.title, model: "oni", width: scene.map[0].split(" ").length },
      { isLesson: true },
    );
  tab.scene.step = step;
}

/** The page may ask the user to stay for a moment. This user does, and tries again. */
async function reload(page) {
  for (let isHeld = true; isHeld; ) {
    const held = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    const loaded = page.waitForEvent("load");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    isHeld = await Promise.any([held.then(() => true), loaded.then(() => false)]);
    page.removeAllListeners("dialog");
  }
}

const ACTIONS = {
  async title({ app, tab }, n) {
    await app.type("Title", `Work ${n}`);
    tab.edit({ title: `Work ${n}` });
  },

  /** A mass that nothing else has, into the bottom left tile. */
  async type(user, n) {
    if (!isMap(user.tab)) return;
    await look(user);
    await user.app.stage.focus();
    for (const key of ["Escape", "ArrowLeft", ..."0.9", ...`${n}7`, "Enter"])
      await user.page.keyboard.press(key);
    user.tab.edit({ mass: `0.9${n}7` });
  },

  async grow({ app, tab }) {
    if (!isMap(tab)) return;
    await app.button("Grow the right side").click();
    tab.edit({ width: tab.state.width + 1 });
  },

  async erase(user) {
    if (!isMap(user.tab)) return;
    await look(user);
    await user.app.stage.focus();
    for (const key of ["Escape", "ArrowLeft", "ArrowRight", "Delete"])
      await user.page.keyboard.press(key);
    user.tab.edit({});
  },

  step: ({ page }) => press(page, "n", "n"),
  back: ({ page }) => press(page, "b"),
  play: ({ page }) => press(page, "Space"),

  async undo({ page, tab }) {
    // An action that a reload had to do again can be undone, and one that was saved in time cannot.
    if (tab.hasReloaded && tab.scene.past.length + tab.behind.length === 0) return;
    await press(page, "Control+z");
    tab.travel(true);
  },

  async redo({ page, tab }) {
    await press(page, "Control+y");
    tab.travel(false);
  },

  async link({ page, tab, engine }, n, choice) {
    const model = ["oni", "oni", "sand", "pressure"][choice % 4];
    const file = {
      title: `Link ${n}`,
      model,
      map: [". . . . . .", ". 500 . ~ . ."],
      tick: choice % 3,
    };
    const token = engine.tokenOf(file);
    const go = (hash) =>
      new Promise((done) => {
        addEventListener("hashchange", () => done(), { once: true });
        location.hash = hash;
      });
    await page.evaluate(go, token);
    tab.open({ title: file.title, model, width: 6 });
  },

  async draft({ app, page, tab, otherTabs }, _, choice) {
    const named = tab.works.filter(
      (work) => work.isEdited && /^(Work|Link)/.test(work.state.title),
    );
    const work = named[choice % named.length];
    if (!work || otherTabs.length > 0) return;
    await app.button("Scenes").click();
    await page.getByRole("searchbox").fill(work.state.title);
    await page
      .locator(".draft .card")
      .filter({ has: page.getByText(work.state.title, { exact: true }) })
      .click();
    tab.show(work);
  },

  async switch({ page, tab }, _, choice) {
    const model = ["oni", "sand", "pressure", "flip", "tanks"][choice % 5];
    await modelList(page).selectOption(model);
    tab.switchModel(model);
  },

  async lesson(user) {
    const { app, page, tab } = user;
    const { step } = tab.scene;
    if (step === undefined || step === LESSON.steps.length - 1) {
      await app.button("Lessons").click();
      await page.getByRole("button", { name: `2. ${LESSON.title}` }).click();
      return showLessonStep(tab, 0);
    }
    await expect(page.getByRole("region", { name: "Lesson" })).toContainText(`${step + 1} of`);
    await app.button("Next").click();
    showLessonStep(tab, step + 1);
  },

  async ask({ app, page, tab, asked }) {
    await page.getByRole("tab", { name: "Ask" }).click();
    await app.field("Values").fill("2");
    await app.field("Most ticks").fill("1");
    await app.button("Sweep").click();
    asked.ask.push(tab.scene.version);
  },

  async check({ app, page, tab, asked }) {
    if (!isMap(tab)) return;
    await page.getByRole("tab", { name: "Check" }).click();
    await page.getByLabel(/^Readings:/).fill("Tick,0,1\n0,1,2");
    await app.button("Check").click();
    asked.check.push(tab.scene.version);
  },

  async reload({ app, page, tab }) {
    await reload(page);
    await app.stage.waitFor();
    tab.reload();
  },

  /** It opens on the latest draft, and goes on with that under another title. */
  async secondTab({ page, tab, otherTabs }, n) {
    const other = drive(await page.context().newPage());
    await other.open();
    await other.type("Title", `Tab ${n}`);
    otherTabs.push(`Tab ${n}`);
    for (const work of tab.works) work.mayBeTakenUp = work.state;
    await page.bringToFront();
  },
};

const WEIGHTS = {
  title: 3,
  type: 4,
  undo: 4,
  redo: 2,
  link: 3,
  switch: 3,
  lesson: 3,
  play: 2,
  reload: 2,
  step: 2,
};

export const SEQUENCE = fc.array(
  fc.tuple(
    fc.oneof(
      ...Object.keys(ACTIONS).map((name) => ({
        arbitrary: fc.constant(name),
        weight: WEIGHTS[name] ?? 1,
      })),
    ),
    fc.noBias(fc.nat(59)),
  ),
  { minLength: 6, maxLength: 14 },
);

export async function perform(user, sequence) {
  // Numbers from 11 up have two digits each, so that none is found inside another.
  for (const [n, [name, choice]] of sequence.entries()) await ACTIONS[name](user, n + 11, choice);
}
