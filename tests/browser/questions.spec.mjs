// Amounts, controls, stages, periods, rivals, cut-offs and alternatives, each through its controls.

import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  download,
  downloadReport,
  evenhand,
  expectCharts,
  field,
  file,
  finished,
  protect,
  showView,
  test,
} from "./helpers.mjs";

const engagement = (name) => `tests/cases/engagements/${name}.csv`;
const control = (page, name) =>
  page.getByRole("group", { name: "Controls" }).getByRole("checkbox", { name, exact: true });

async function begin(page, data, attribute, question) {
  await page.goto("./");
  await field(page, "Data file").setInputFiles(data);
  await protect(page, attribute).check();
  await page.getByLabel(question).check();
}

/** Runs the audit, and checks that the command gives the same report for its recipe. */
async function run(page, data, testInfo) {
  await button(page, "Run audit").click();
  const report = await downloadReport(page);
  const recipe = testInfo.outputPath("recipe.json");
  writeFileSync(recipe, JSON.stringify(report.recipe));
  expect(report).toEqual(
    JSON.parse(evenhand("audit", data, "--recipe", recipe, "--format", "json")),
  );
  return report;
}

test("a pay audit, from the file to the saved report", async ({ page }, testInfo) => {
  await begin(page, engagement("pay"), "sex", "Amounts, such as pay");
  await field(page, "Amount column").selectOption("bonus");
  await page.getByLabel("Good, like pay").check();
  await page.getByLabel("by taking the logarithm").check();
  await button(page, "Run audit").click();
  await expect(page.getByRole("alert")).toContainText("has no logarithm");

  await field(page, "Amount column").selectOption("hourly_pay");
  await page.getByLabel("It is hourly pay").check();
  await field(page, "Bonus column").selectOption("bonus");
  await control(page, "grade").check();
  await control(page, "tenure").check();
  const report = await run(page, engagement("pay"), testInfo);
  expect(report.regressions[0].adjusted).toBeCloseTo(-0.0391, 4);
  await expect(page.getByRole("article").first()).toContainText("paid 20.3% less");

  await showView(page, "Amounts");
  await expectCharts(page);
  await expect(page.getByRole("row", { name: /^Median bonus/ })).toContainText("25.3%");
  await showView(page, "Adjusted");
  await expectCharts(page);
  await expect(page.getByText("would rise by 541.33")).toBeVisible();
  await page.getByText("People furthest from their predicted").click();
  expect(await download(page, "Save the list for review")).toContain("row,hourly_pay,predicted");

  const html = await download(page, "Save the report as HTML");
  for (const part of ["paid 3.8% less", "SI 2017/172", "Left unexplained"]) {
    expect(html).toContain(part);
  }
});

test("decisions are adjusted, and drawn along age", async ({ page }, testInfo) => {
  await begin(page, engagement("mortgage"), "race", "Decisions or scores that are in the file");
  await protect(page, "age").check();
  await field(page, "Decision column").selectOption("action");
  await page.getByLabel("Good, like a job").check();
  await page.getByText("Does a gap remain").click();
  for (const name of ["credit_score", "dti", "ltv"]) await control(page, name).check();
  await run(page, engagement("mortgage"), testInfo);
  await expect(page.getByText("Black people were approved 8.2 points less often")).toBeVisible();
  await showView(page, "Gaps");
  await field(page, "Attribute").selectOption("age");
  await expect(page.getByText("along age, with no bands").first()).toBeVisible();
  await expectCharts(page);
});

test("stages name where a gap arises, and dates give periods", async ({ page }, testInfo) => {
  const fates = { F: [60, 20, 120], M: [60, 90, 50] };
  const lines = Object.entries(fates).flatMap(([sex, counts]) =>
    ["Pass,Pass", "Pass,Fail", "Fail,"].flatMap((fate, place) =>
      Array.from({ length: counts[place] }, (_, row) => `${sex},${fate},${2024 + (row % 2)}-03-15`),
    ),
  );
  const data = testInfo.outputPath("stages.csv");
  writeFileSync(data, ["sex,screen,interview,applied", ...lines].join("\n"));
  await begin(page, data, "sex", "Decisions or scores that are in the file");
  await page.getByLabel("Good, like a job").check();
  await page.getByText("At which stage").click();
  await field(page, "Stage 1").selectOption("screen");
  await field(page, "Stage 2").selectOption("interview");
  await field(page, "“Pass” means").selectOption("Passed");
  await page.getByText("Is it growing").click();
  await field(page, "Period column").selectOption("applied");
  await field(page, "Cut the dates by").selectOption("Year");
  const report = await run(page, data, testInfo);
  expect(report.periods.map(({ period }) => period)).toEqual(["2024", "2024", "2025", "2025"]);
  await expect(
    page.getByRole("heading", { name: /passed “screen” less often.*40% against 75%/ }),
  ).toBeVisible();
  await showView(page, "Stages");
  await expectCharts(page);
});

test("two models are compared over time, at every cut-off, and with alternatives", async ({
  page,
}, testInfo) => {
  await begin(page, engagement("models"), "race", "Decisions or scores that are in the file");
  await field(page, "Score column").selectOption("champion_pd");
  await field(page, "Threshold").fill("0.2");
  await field(page, "Outcome column").selectOption("default");
  await page.getByLabel("Bad, like being flagged").check();
  await page.getByText("Is it growing").click();
  await field(page, "Period column").selectOption("quarter");
  await field(page, "Rival score 1").selectOption("challenger_pd");
  await page.getByLabel("Search for less discriminatory").check();
  const report = await run(page, engagement("models"), testInfo);
  await expect(page.getByText("the ratio fell from 0.890 to 0.518")).toBeVisible();
  for (const [view, words] of [
    ["Periods", "the gap widens"],
    ["Rivals", "is fairer for Black people"],
    ["Cutoffs", "needs no outcomes"],
    ["Alternatives", "An alternative is fairer beyond chance"],
    ["Proxies", "Why is there a gap by race?"],
  ]) {
    await showView(page, view);
    await expect(page.getByText(words).first()).toBeVisible();
    await expectCharts(page);
  }

  report.recipe.score.threshold = 0.3;
  await page.getByText("Set beside an earlier report").click();
  await field(page, "Earlier report").setInputFiles(file("earlier.json", report));
  await expect(page.getByRole("row", { name: /threshold/ }).getByRole("cell")).toHaveText([
    "score › threshold",
    "0.3",
    "0.2",
  ]);
  await field(page, "Earlier report").setInputFiles(engagement("pay"));
  await expect(page.getByText("is not an Evenhand report")).toBeVisible();
  await finished(page);
});

test("gradient boosting is off until it is ticked", async ({ page }, testInfo) => {
  await page.goto("./#sample=titanic");
  expect((await downloadReport(page)).models.map(({ model }) => model)).not.toContain("gb");
  await button(page, "Set up").click();
  await page.getByLabel("Gradient boosting", { exact: true }).check();
  const report = await run(page, "samples/titanic.csv", testInfo);
  // LightGBM's AUC on the same split, from `benches/peer.py`.
  expect(report.models.find(({ model }) => model === "gb").auc).toBeCloseTo(0.771, 2);
});
