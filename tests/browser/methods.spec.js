import { expect, PHONE, test } from "./fixture.js";

const modelChoice = (page) => page.getByRole("combobox", { name: /^Model/ });
const balances = (page) => page.locator(".balance");

test("a model loads when it is chosen, and undo crosses back", async ({ app, page }) => {
  const modules = [];
  page.on("request", (request) =>
    modules.push(...(/(\w+)_bg/.exec(request.url())?.slice(1) ?? [])),
  );
  await app.open();
  await app.type("Title", "Mine");
  await page.goto("./#scene:one-gift");
  await expect(modelChoice(page)).toHaveValue("pressure");
  await app.button("Step").click();
  await app.expectMasses("0 0 600 600 600 0 0");
  expect(modules).toEqual(["oni", "pressure"]);

  await app.button("Undo").click();
  await expect(app.field("Title")).toHaveValue("Mine");
  await app.button("Redo").click();
  await app.expectMasses("0 0 600 600 600 0 0");
  await modelChoice(page).selectOption("sand");
  await app.expectMasses("0 0 0 1000 0 0 0");
  await expect(page.locator(".hints")).toContainText("1 tile rounded to one whole unit");
  await modelChoice(page).selectOption("pressure");
  await app.expectMasses("0 0 0 3000 0 0 0");
});

test("a module that cannot be fetched costs no work", async ({ app, page }) => {
  await app.open();
  await page.route("**/flip_bg*", (route) => route.abort());
  await modelChoice(page).selectOption("flip");
  await expect(app.alert).toContainText("could not be loaded");
  await expect(modelChoice(page)).toHaveValue("oni");
  await app.button("Step").click();
  await app.expectMasses("0 4 9 3 0");
});

test("a constant is on a slider, and an unstable one is refused with its range", async ({
  app,
  page,
}) => {
  await app.open("./#scene:one-gift");
  await app.button("Step").click();
  await page.getByRole("slider", { name: "Share given, as a slider" }).fill("0.2");
  await app.expectMasses("0 0 300 1800 300 0 0");
  await app.type("Share given", "0,6");
  await expect(app.alert).toContainText("outside 0.01 to 0.45");
  await app.expectMasses("0 0 300 1800 300 0 0");
});

test("a reaction is edited in its table, and the ledger follows", async ({ app, page }) => {
  await app.open();
  await app.openFile({ model: "sand", map: ["~ Lava"], reactions: [] });
  await app.button("Edit the reactions (0)").click();
  await app.button("Add a reaction").click();
  await page
    .getByRole("combobox", { name: "Reaction 1: Partner", exact: true })
    .selectOption("Magma");
  await expect(
    page.getByRole("combobox", { name: "Reaction 1: Partner", exact: true }),
  ).toHaveValue("Magma");
  await app.type("Reaction 1: odds, in percent", "150");
  await expect(app.alert).toContainText("odds are 0 to 100%");
  await app.type("Reaction 1: odds, in percent", "100");
  await app.button("Close").click();
  await app.button("Step").click();
  await app.button("0 kg, balanced").click();
  await expect(page.getByText("Used by reactions")).toHaveCount(2);
});

test("one stroke paints into every pane, and a link restores the comparison", async ({
  app,
  page,
  stranger,
}) => {
  await page.goto("./#scene:four-methods");
  await expect(balances(page)).toHaveText(Array(4).fill("201000 kg, balanced"));
  await expect(page.locator(".cost")).toHaveText(Array(4).fill(/^[\d.]+ ± [\d.]+ µs a tick/));
  await app.button("Sand").click();
  await expect(balances(page)).toHaveCount(3);
  await app.type("Tick", "24");
  await expect(page.locator(".compared").first()).toContainText("Tick 2, 0.4 s");
  await app.button("Water").click();
  await app.drag([20, 20], [24, 20]);
  await expect(balances(page)).toHaveText(Array(3).fill("206000 kg, balanced"));
  await page.getByRole("radio", { name: "By ticks" }).click();
  await expect(page.locator(".compared").first()).toContainText("Tick 24, 4.8 s");

  await stranger.page.goto(await app.copyLink());
  await expect(stranger.page.locator(".compared h2")).toHaveText([
    "Oxygen Not Included",
    "Pressure grid",
    "FLIP",
  ]);
  await expect(balances(stranger.page)).toHaveText(Array(3).fill("206000 kg, balanced"));
  await expect(stranger.page.locator(".compared").first()).toContainText("Tick 24, 4.8 s");
});

test("a drag splashes, is recorded, and sets the pool playing", async ({ app, page }) => {
  await app.open("./#scene:splash-pool");
  await app.drag([60, 5], [60, 9], [62, 14]);
  await app.button("Pause").click();
  await app.button("Recorded edits").click();
  await expect(page.locator(".edits")).toContainText("Splashed");
});

test("the dam break is plotted against Martin and Moyce", async ({ app, page }) => {
  await app.open("./#scene:dam-break");
  await page.getByRole("tab", { name: "Chart" }).click();
  await expect(page.getByRole("tabpanel")).toContainText(
    /within \d(\.\d)? % of all 15 measurements/,
  );
  await expect(page.locator(".u-legend")).toContainText("Martin and Moyce");
});

test("the lesson walks from sand to FLIP, and undoes as one", async ({ app, page }) => {
  await app.open();
  await app.button("Lessons").click();
  await page.getByRole("button", { name: /Pipes that carry pressure/ }).click();
  await expect(modelChoice(page)).toHaveValue("sand");
  for (const model of ["compare", "compare", "compare", "pressure", "compare"]) {
    await app.button("Next").click();
    await expect(modelChoice(page)).toHaveValue(model);
  }
  await expect(page.locator(".compared h2")).toHaveText(["Pressure grid", "FLIP"]);
  await app.button("Undo").click();
  await expect(app.field("Title")).toHaveValue("The 4:9:3 rule");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("all four panes and Step are on screen", async ({ app, page }) => {
    await page.goto("./#scene:four-methods");
    await expect(page.locator(".compared canvas")).toHaveCount(4);
    for (const part of [...(await page.locator(".compared").all()), app.button("Step")])
      await expect(part).toBeInViewport({ ratio: 1 });
  });
});

test("an empty scene's costs are not shown for what is then drawn in it", async ({ app, page }) => {
  await app.open("./#scene:four-methods");
  await app.start("New world");
  const ofFlip = page.locator(".cost").last();
  await expect(balances(page).last()).toHaveText("0 kg, balanced");
  await expect(ofFlip).toContainText("µs");
  await page.locator(".compared .stage-view").first().click();
  await expect(balances(page).last()).not.toHaveText("0 kg, balanced");
  expect(await ofFlip.textContent()).not.toContain("under");
  await expect(ofFlip).toContainText("±");
});
