import { expect, test } from "../browser/fixture.js";
import { frozen } from "./pinned.js";

const STORED = frozen("storage");

/** Leaves in the browser what the release did, before the page has ever run. */
async function inherit(page) {
  await page.goto("./404.html");
  await page.evaluate((stored) => Object.assign(localStorage, stored), STORED.localStorage);
}

test("the bare address opens the release's latest draft, with its preferences", async ({
  app,
  page,
}) => {
  await inherit(page);
  await app.open();
  await expect(app.field("Title")).toHaveValue("My row");
  await app.expectMasses("0 8 18 6 0");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByLabel("Full precision")).toBeChecked();

  await app.button("Scenes").click();
  await page.getByRole("button", { name: /^My hull/ }).click();
  await expect(app.field("Title")).toHaveValue("My hull");
  await expect(page.getByLabel("Model", { exact: true })).toHaveValue("tanks");
});

test("a tab that the release left open reloads to its work", async ({ app, page }) => {
  // Only the tab's own copy knows the scene: the address names another.
  const tab = {
    ...JSON.parse(STORED.sessionStorage["sloshbox:tab"]),
    fragment: "#scene:visco-gel",
  };
  await app.open(`./${tab.fragment}`);
  await page.addInitScript(
    (copy) => sessionStorage.setItem("sloshbox:tab", copy),
    JSON.stringify(tab),
  );
  await page.reload();
  await expect(app.field("Title")).toHaveValue("My row");
  await app.expectMasses("0 8 18 6 0");
});

test("?embed is a player of the link's scene", async ({ app, page }) => {
  await page.goto(`./?embed${STORED.fragment}`);
  await expect(page.getByText("Tick 1")).toBeVisible();
  await app.button("Step").click();
  await expect(page.getByText("Tick 2")).toBeVisible();
});
