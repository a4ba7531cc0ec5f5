import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import {
  button,
  expectCharts,
  expectRaceGap,
  field,
  finished,
  HIRING_GAP,
  openPart,
  showView,
  test,
} from "./helpers.mjs";

/** No serious finding in either scheme, and no sideways scrolling on a phone. */
async function expectAccessible(page, place) {
  for (const [colorScheme, width] of [
    ["dark", 360],
    ["light", 1280],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    expect
      .soft(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        `${place}, ${colorScheme}`,
      )
      .toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), place)
      .toBeLessThanOrEqual(width);
  }
}

/** Opens every fold but the charts' tables, which are all built alike. */
async function unfold(page) {
  const closed = page.locator(":not(figure) > details:not([open])");
  while ((await closed.count()) > 0) {
    await closed.evaluateAll((all) => all.map((fold) => fold.toggleAttribute("open")));
    await page.evaluate(() => new Promise((later) => setTimeout(later, 50)));
  }
}

async function checkViews(page) {
  for (const view of await page.locator(".tabs button").allTextContents()) {
    await showView(page, view);
    await unfold(page);
    await expectAccessible(page, view);
  }
}

test("the start, the lessons and the course page", async ({ page }) => {
  await page.goto("./");
  await button(page, "Choose a file").waitFor();
  await expectAccessible(page, "start");
  for (const lesson of ["balance", "compas", "fico", "proxies", "chance"]) {
    await page.goto(`./#lesson=${lesson}`);
    await expectCharts(page);
    await unfold(page);
    await expectAccessible(page, lesson);
  }
  await page.goto("course.html");
  await expectAccessible(page, "course");
});

for (const sample of ["compas", "titanic"]) {
  test(`the set-up and every view of ${sample}`, async ({ page }) => {
    await page.goto(`./#sample=${sample}&view=mitigate`);
    await finished(page);
    await button(page, /^Compare methods/).click();
    await page.getByText("Fair representations beside other models").waitFor();
    await finished(page);
    await checkViews(page);
    await button(page, "Set up").click();
    await page.getByText("The audit will use").waitFor();
    for (const part of await page.locator(".parts button").allTextContents()) {
      await openPart(page, part);
      await unfold(page);
      await expectAccessible(page, part);
    }
  });
}

test("every view of a study", async ({ page }) => {
  await page.goto("./#view=study");
  await field(page, "Add reports or datasets").setInputFiles([
    "samples/compas.csv",
    "samples/statlog.csv",
  ]);
  await expect(page.getByText("its rank correlation is")).toContainText("2 datasets");
  await checkViews(page);
});

test("a whole audit by keyboard alone", async ({ page, hiring }) => {
  async function tabTo(target) {
    await target.waitFor();
    for (let presses = 0; presses < 80; presses++) {
      await page.keyboard.press("Tab");
      if (await target.evaluate((element) => element === document.activeElement)) return;
    }
    throw new Error(`Tab never reaches ${target}`);
  }
  await page.goto("./");
  const chooser = page.waitForEvent("filechooser");
  await tabTo(button(page, "Choose a file"));
  await page.keyboard.press("Enter");
  await (await chooser).setFiles(hiring.data);
  await tabTo(page.getByRole("checkbox", { name: "race" }));
  await page.keyboard.press("Space");
  await tabTo(field(page, "Role of hired"));
  await page.keyboard.type("Decision");
  await tabTo(button(page, "It is good for them"));
  await page.keyboard.press("Enter");
  await tabTo(button(page, "Run audit"));
  await page.keyboard.press("Enter");
  await finished(page);
  await tabTo(button(page, "See the chart"));
  await page.keyboard.press("Enter");
  await expect(page.locator("figure:focus")).toBeVisible();
  await tabTo(button(page, "Download JSON"));
  const [saved] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  expectRaceGap(
    JSON.parse(Buffer.concat(await (await saved.createReadStream()).toArray())),
    HIRING_GAP,
  );
});
