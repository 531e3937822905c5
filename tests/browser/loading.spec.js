/** Which modules the page fetches, and how soon. */
import { readFileSync } from "node:fs";
import { expect, test, watchModules } from "./fixture.js";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const MODELS = json("www/generated/models.json");
const LINKS = Object.entries(json("tests/frozen/format-1/links.json")).map(([name, { token }]) => {
  const { model = "oni", map } = json(`tests/frozen/format-1/${name}.json`);
  return { token, model: model === "oni" && map?.length !== 1 ? "oni_full" : model };
});

/** Loads the page anew, even if only the fragment differs. */
async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
}

for (const { id, sample } of MODELS) {
  test(`a link to a scene of ${id} loads that module and no other`, async ({ app, page }) => {
    const modules = watchModules(page);
    await page.goto(`./#scene:${sample}`);
    await expect(app.model).toHaveValue(id);
    await expect(app.stage).toHaveAttribute("data-view");
    expect(modules).toEqual([id]);
  });
}

test("a link's module is asked for before the page's script has come", async ({ page }) => {
  await page.route("**/assets/index-*.js", (route) => route.abort());
  const modules = watchModules(page);
  const cases = [
    { address: "./", model: "oni" },
    { address: "./#scene:u-tube", model: "oni_full" },
    { address: "./#scene:One%20Gift?from=forum", model: "pressure" },
    { address: "./?embed#scene%3Aspaceship", model: "tanks" },
    ...LINKS.map(({ token, model }) => ({ address: `./#${token}`, model })),
  ];
  for (const { address, model } of cases) {
    await visit(page, address);
    await expect.poll(() => modules, address).toEqual([model]);
    modules.length = 0;
  }
});

test("a token, a reload and a draft each load their own module", async ({ app, page }) => {
  const modules = watchModules(page);
  const expectOnlySand = async () => {
    await expect(app.model).toHaveValue("sand");
    expect(modules.splice(0)).toEqual(["sand"]);
  };
  await page.goto(`./#${LINKS.find(({ model }) => model === "sand").token}`);
  await expectOnlySand();
  await app.type("Title", "Mine");
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("Mine");
  await page.reload();
  await expectOnlySand();
  await visit(page, "./");
  await expectOnlySand();
  await expect(app.field("Title")).toHaveValue("Mine");
});

test("a link opened in a running page adds only its own module", async ({ app, page }) => {
  const modules = watchModules(page);
  await app.open("./#scene:spaceship");
  await page.goto(`./#${LINKS.find(({ model }) => model === "pressure").token}`);
  await expect(app.model).toHaveValue("pressure");
  await page.goto("./#scene:billiards");
  await expect(app.model).toHaveValue("particles");
  expect(modules).toEqual(["tanks", "pressure", "particles"]);
});

test("a link that a forum has broken up still finds its module", async ({ app, page }) => {
  const { token } = LINKS.find(({ model }) => model === "tanks");
  await page.goto(`./#${token.slice(0, 2)}%E2%80%8B${token.slice(2)}`);
  await expect(app.model).toHaveValue("tanks");
});

test("a link whose module cannot be fetched says so, at the front door", async ({ app, page }) => {
  await page.context().route("**/sand_bg*", (route) => route.abort());
  await page.goto("./#scene:sandbox");
  await expect(app.alert).toContainText("“sand” could not be loaded");
  await app.expectMasses("0 0 16 0 0");
});

test("a worker that cannot be fetched is reported", async ({ page }) => {
  await page.context().route("**/assets/worker-*", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByText("The simulation could not be loaded.")).toBeVisible();
});

test("every model on the menu starts a new world of its own", async ({ app }) => {
  await app.open();
  await expect(app.model.getByRole("option")).toHaveText(MODELS.map(({ name }) => name));
  for (const { id, sample } of MODELS) {
    await app.page.goto(`./#scene:${sample}`);
    await expect(app.field("Title")).not.toHaveValue(/a new world$/i);
    await app.start("New world");
    await expect(app.field("Title")).toHaveValue(/a new world$/i);
    await expect(app.model).toHaveValue(id);
  }
});

test("what is done at the front door before its module has come is not lost", async ({
  app,
  page,
}) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.context().route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.goto("./");
  await app.button("Step").click();
  await app.field("Title").fill("Typed early");
  await expect(page.getByText("Loading Sloshbox…")).toBeVisible();
  release();
  await app.expectMasses("0 4 9 3 0");
  await expect(page.getByText("Loading Sloshbox…")).toBeHidden();
  await app.field("Title").press("Enter");
  await expect(page).toHaveTitle(/^Typed early/);
});
