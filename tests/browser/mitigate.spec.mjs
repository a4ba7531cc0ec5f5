import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  auditHiring,
  button,
  download,
  downloadReport,
  evenhand,
  expectCharts,
  field,
  finished,
  showView,
  test,
} from "./helpers.mjs";

const profit = (page) => page.locator(".headline strong");

test("FICO's five rules give the published shares of profit", async ({ page }) => {
  await page.goto("./");
  await button(page, /^FICO/).click();
  for (const [rule, share, equalColumns] of [
    ["Maximum profit", "100.0%", 0],
    ["One threshold", /^99\.[34]%/, 1],
    ["Demographic parity", "70.5%", 1],
    ["Equal opportunity", "92.9%", 1],
    ["Equalised odds", "80.4%", 2],
  ]) {
    await page.getByRole("radio", { name: rule }).check();
    await expect(profit(page)).toContainText(share);
    const cells = await page.locator("td.equal").allTextContents();
    expect([cells.length, new Set(cells).size]).toEqual([4 * equalColumns, equalColumns]);
  }
  await expect(page.locator(".headline")).toContainText("drawn by lot");
  await expectCharts(page);
});

test("a threshold moves by keyboard and by pointer, and the break-even moves them all", async ({
  page,
}) => {
  await page.goto("./#sample=compas&view=mitigate&rule=blind");
  const [handle, row] = [
    field(page, "Threshold for Caucasian"),
    page.getByRole("row", { name: /^Caucasian/ }).first(),
  ];
  await expect(handle).toHaveAttribute("aria-valuetext", "at most 5");
  await handle.press("ArrowLeft");
  // That is COMPAS's own threshold, under which 22% of those not re-arrested were flagged.
  await expect(row.getByRole("cell")).toHaveText([
    "Caucasian",
    "2,103",
    "at most 4",
    "66.9%",
    "78.0%",
    "49.6%",
    "0",
    "0",
  ]);
  await expect(page.locator(".headline")).toContainText("some laws forbid");
  await handle.click({ position: { x: 2, y: 60 } });
  await expect(row).toContainText("no one");

  await page.getByRole("radio", { name: "One threshold" }).check();
  await field(page, "Break-even").fill("75");
  await expect(handle).toHaveAttribute("aria-valuetext", "at most 1");
});

test("every method runs on a trained model, as on the command line", async ({ page }, testInfo) => {
  await page.goto("./#sample=titanic&view=mitigate");
  await finished(page);
  await page.getByText("What “similar” means").click();
  await field(page, "Fare").fill("3");
  await button(page, "Compare methods for Sex").click();
  await expect(page.getByText("Fair representations beside other models")).toBeVisible();
  const report = await downloadReport(page);
  await expectCharts(page);
  expect(new Set(report.mitigations.map(({ method }) => method)).size).toBe(11);
  expect(report.recipe.mitigation.weights).toEqual({ Fare: 3 });
  const recipe = testInfo.outputPath("recipe.json");
  writeFileSync(recipe, JSON.stringify(report.recipe));
  expect(report).toEqual(
    JSON.parse(evenhand("mitigate", "samples/titanic.csv", "--recipe", recipe, "--format", "json")),
  );

  await field(page, "Result").selectOption("Reweighing");
  await expect(page.locator(".blocks > p", { hasText: "Weighs the training rows" })).toBeVisible();
  await page.getByText("Similar people who were treated differently").click();
  await expect(
    page.getByRole("table", { name: "The most telling pairs" }).getByRole("row"),
  ).toHaveCount(21);
  expect(await download(page, "Save the similar pairs")).toContain("pair,distance,row");
  await page.getByText("Results for each row").click();
  expect(await download(page, /^Save each row's decision, weight/)).toContain("prototype_10");
  expect(await download(page, "Save the representatives")).toContain("stands_for");
});

test("without outcomes it says why nothing can be mitigated", async ({ page, hiring }) => {
  await page.goto("./");
  await auditHiring(page, hiring);
  await showView(page, "Mitigate");
  await expect(page.getByText("since no outcome column is named")).toBeVisible();
});
