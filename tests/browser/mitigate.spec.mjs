import { readFileSync, writeFileSync } from "node:fs";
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

test("the explorer opens on the audited cut-off, and dragged thresholds are kept", async ({
  page,
}) => {
  await page.goto("./#sample=compas&view=mitigate");
  await expect(page.getByRole("radio", { name: "The audited cut-off" })).toBeChecked();
  await expect(page.locator(".headline")).toContainText("0 people gain and 0 lose");
  const handle = field(page, "Threshold for Caucasian");
  await handle.press("ArrowLeft");
  const recipe = JSON.parse(await download(page, "Save the recipe"));
  expect(recipe.mitigation.thresholds).toEqual({ race: { Caucasian: 3 } });
  await showView(page, "Findings");
  await showView(page, "Mitigate");
  await expect(handle).toHaveAttribute("aria-valuetext", "at most 3");
});

test("each row's decision adds up to the rates beside it, for every attribute compared", async ({
  page,
}) => {
  await page.goto("./#sample=titanic&view=mitigate");
  await finished(page);
  for (const name of ["Fair representations", "Individual fairness"]) {
    await page.getByRole("checkbox", { name }).uncheck();
  }
  const attributes = await field(page, "Groups by").locator("option").allTextContents();
  for (const attribute of [attributes[1], "Sex"]) {
    await field(page, "Groups by").selectOption(attribute);
    await button(page, `Compare methods for ${attribute}`).click();
    await expect(page.getByText(`What closing the gap by ${attribute} costs`)).toBeVisible();
    await finished(page);
  }
  const { mitigations } = await downloadReport(page);
  expect(new Set(mitigations.map(({ attribute }) => attribute)).size).toBe(2);

  await page.getByText("Results for each row").click();
  const parse = (text) =>
    text
      .trim()
      .split("\n")
      .map((line) => line.split(","));
  const [header, ...rows] = parse(await download(page, /^Save each row's decision, weight/));
  const source = parse(readFileSync("samples/titanic.csv", "utf8"));
  const women = rows.filter(
    ([row, method, attribute]) =>
      method === "parity" && attribute === "Sex" && source[row - 1].includes("female"),
  );
  const rate =
    women.reduce((sum, row) => sum + Number(row[header.indexOf("decision")]), 0) / women.length;
  await page.getByText("The rates in the download").click();
  await expect(
    page.getByRole("row", { name: /^Demographic parity run 1's test rows female/ }),
  ).toContainText(`${women.length}${(100 * rate).toFixed(1)}%`);

  await field(page, "Break-even").fill("85");
  await expect(page.getByText("made at another break-even")).toBeVisible();
  await expect(page.getByText("What closing the gap by Sex costs")).toBeHidden();
});
