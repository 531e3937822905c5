/**
 * Random sequences of a user's actions, with no waiting between them. `cargo xtask sequences` plays
 * more; a test's number is its seed.
 */
import fc from "fast-check";
import { expect, test } from "../fixture.js";
import { look, perform, SEQUENCE } from "./actions.js";
import { loadEngine } from "./engine.js";
import { Tab } from "./expected.js";

const COUNT = Number(process.env.SLOSHBOX_SEQUENCES ?? 12);

const storedDrafts = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage).flatMap(([key, value]) =>
      key.startsWith("sloshbox:draft:") ? JSON.parse(value) : [],
    ),
  );

/** What tells one state from another. A mass that was typed at an earlier tick may be there too. */
function holds(file, { model, width, mass }) {
  const isAsWide = width === undefined || file.map[0].split(" ").length === width;
  return file.model === model && isAsWide && (!mass || JSON.stringify(file).includes(mass));
}

async function everyPieceOfWorkIsKept({ page, tab, otherTabs, engine }) {
  const edited = tab.works.filter(({ isEdited }) => isEdited);
  await expect(async () => {
    const files = (await storedDrafts(page)).map(({ token }) => engine.fileOf(token));
    const titles = files.map(({ title }) => title);
    expect(titles).toEqual(expect.arrayContaining(otherTabs));
    for (const work of edited) {
      const { state } = work;
      const mayBe = [
        state.title,
        ...(work.mayBeTakenUp === state && work !== tab.scene.work ? otherTabs : []),
      ];
      const kept = files.filter((file) => mayBe.includes(file.title) && holds(file, state));
      expect(
        kept.length,
        `${JSON.stringify(state)} among ${JSON.stringify(files)}`,
      ).toBeGreaterThan(0);
    }
    if (otherTabs.length === 0) expect(titles).toHaveLength(edited.length);
  }).toPass({ timeout: 15_000, intervals: [50, 200] });
}

async function theScreenIsItsLink({ app, page, tab, engine }) {
  await page.getByRole("tab", { name: "This tick" }).click();
  await app.button("Share").click();
  const label = tab.state.model === "tanks" ? "Moved" : "CurrentMass";
  await expect(async () => {
    const link = await app.field("Link").inputValue();
    const file = engine.fileOf(link);
    expect(file.title).toBe(tab.state.title);
    expect(holds(file, tab.state), JSON.stringify([file, tab.state])).toBe(true);
    const { tick, cells } = await engine.replay(link, label);
    const shown = await page.evaluate((wanted) => {
      const texts = (row) => [...row.cells].map((cell) => cell.textContent);
      const [columns, ...rows] = [...document.querySelectorAll(".grid tr")].map(texts);
      const row = rows.find(([first]) => first === wanted);
      return {
        tick: Number(document.querySelector(".clock input").value),
        cells: columns.map((name, n) => [name, row[n]]).slice(1),
      };
    }, label);
    expect(shown.cells.length).toBeGreaterThan(0);
    expect(shown).toEqual({ tick, cells: shown.cells.map(([name]) => [name, cells[name]]) });
  }).toPass({ timeout: 15_000, intervals: [50, 200] });
  await app.button("Close").click();
}

async function noResultIsOfAnotherScene({ page, tab, asked }) {
  const lesson = page.getByRole("region", { name: "Lesson" });
  await expect(lesson).toHaveCount(tab.scene.step === undefined ? 0 : 1);
  for (const [name, form, result] of [
    ["Ask", "Sweep", ".ask-summary"],
    ["Check", "Check", ".verdict"],
  ]) {
    const versions = asked[name.toLowerCase()];
    if (
      versions.length === 0 ||
      versions.includes(tab.scene.version) ||
      (name === "Check" && tab.state.model === "tanks")
    )
      continue;
    await page.getByRole("tab", { name }).click();
    await page.getByRole("button", { name: form, exact: true }).waitFor();
    expect(await page.locator(result).count()).toBe(0);
  }
}

for (let seed = 1; seed <= COUNT; seed++) {
  const [sequence] = fc.sample(fc.noBias(SEQUENCE), { seed, numRuns: 1 });
  test(`sequence ${seed}: ${sequence.map(([name]) => name).join(" ")}`, async ({ app, page }) => {
    const user = {
      app,
      page,
      tab: new Tab(),
      engine: await loadEngine(),
      otherTabs: [],
      asked: { ask: [], check: [] },
    };
    await app.open();
    await perform(user, sequence);
    await look(user);
    await theScreenIsItsLink(user);
    await everyPieceOfWorkIsKept(user);
    await noResultIsOfAnotherScene(user);
  });
}
