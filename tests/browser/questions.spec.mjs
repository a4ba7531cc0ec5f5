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
  openFiles,
  openPart,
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
  await openPart(page, "What is audited");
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
  await openPart(page, "Like with like");
  await control(page, "grade").check();
  await control(page, "tenure").check();
  const report = await run(page, engagement("pay"), testInfo);
  expect(report.regressions[0].adjusted).toBeCloseTo(-0.0391, 4);
  await expect(page.locator(".lead").first()).toContainText(/3\.8% lower.*\(20\.3%\) lower/);

  await showView(page, "Amounts");
  await expectCharts(page);
  await expect(page.getByRole("row", { name: /^Median bonus/ })).toContainText("25.3%");
  await showView(page, "Adjusted");
  await expectCharts(page);
  expect(report.regressions[0].cost).toBeCloseTo(541.33, 2);
  await page.getByText("People who got furthest less than predicted").click();
  expect(await download(page, "Save the list for review")).toContain("row,hourly_pay,predicted");
  await showView(page, "Remedy");
  await expect(page.locator(".results")).toContainText(/takes raises for \d+ women/);

  const html = await download(page, "Save the report as HTML");
  for (const part of ["3.8% lower for women", "SI 2017/172", "Left unexplained"]) {
    expect(html).toContain(part);
  }
});

test("decisions are adjusted, and drawn along age", async ({ page }, testInfo) => {
  await begin(page, engagement("mortgage"), "race", "Decisions or scores that are in the file");
  await protect(page, "age").check();
  await field(page, "Decision column").selectOption("action");
  await page.getByLabel("Good, like a job").check();
  await openPart(page, "Like with like");
  for (const name of ["credit_score", "dti", "ltv"]) await control(page, name).check();
  await run(page, engagement("mortgage"), testInfo);
  await expect(page.locator(".lead").first()).toContainText(
    /Black people were approved less often.*8\.\d points/,
  );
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
  await openPart(page, "Stages");
  await field(page, "Stage 1").selectOption("screen");
  await field(page, "Stage 2").selectOption("interview");
  await field(page, "“Pass” means").selectOption("Passed");
  await openPart(page, "Periods and rivals");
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
  await openPart(page, "Periods and rivals");
  await field(page, "Period column").selectOption("quarter");
  await field(page, "Rival score 1").selectOption("challenger_pd");
  await page.getByLabel("Search for less discriminatory").check();
  const report = await run(page, engagement("models"), testInfo);
  await expect(page.getByText(/the gap widened/i).first()).toBeVisible();
  for (const [view, words] of [
    ["Periods", "the gap widened"],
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
  await openPart(page, "Models to train");
  await page.getByLabel("Gradient boosting", { exact: true }).check();
  const report = await run(page, "samples/titanic.csv", testInfo);
  // LightGBM's AUC on the same split, from `benches/peer.py`.
  expect(report.models.find(({ model }) => model === "gb").auc).toBeCloseTo(0.771, 2);
});

const DOUBTS = [
  [
    "total-row-first",
    "looks like a totals row",
    "Leave out totals rows",
    {
      protected: [{ column: "group" }],
      count: "pupils",
    },
  ],
  [
    "code-among-salaries",
    "stand for no answer",
    /^Count “99999.*as missing/,
    { amount: { column: "pay" } },
  ],
  ["code-reverses", "As it stands", "Its outlying numbers are real", { amount: { column: "pay" } }],
  [
    "hourly-and-annual",
    "two clusters",
    "Compare within each “basis”",
    { amount: { column: "pay" } },
  ],
  [
    "hit-rate-zeros",
    "seen for the people who",
    "No one saw their outcomes",
    {
      protected: [{ column: "race" }],
      decision: { column: "searched" },
      outcome: { column: "contraband" },
    },
  ],
  [
    "opposite-ways",
    "would be backwards",
    "The positive outcome is “0”",
    {
      protected: [{ column: "race" }],
      score: { column: "champion", threshold: 660 },
      outcome: { column: "defaulted", positive: ["1"] },
    },
  ],
];

for (const [name, question, answer, settings] of DOUBTS) {
  test(`a question comes before any result: ${name}`, async ({ page }, testInfo) => {
    const data = `tests/cases/guesses/${name}.csv`;
    const recipe = { format: 1, protected: [{ column: "sex" }], positive_is: "good", ...settings };
    await page.goto("./");
    await openFiles(page, { data, recipe: file("recipe.json", recipe) });
    await button(page, "Run audit").click();
    const alert = page.getByRole("alert");
    await expect(alert).toContainText(question);
    await alert.getByRole("button", { name: answer }).click();
    expect((await run(page, data, testInfo)).complete).toBe(true);
  });
}

const counted = (header, lines) =>
  [
    header,
    ...lines.flatMap(([line, count]) =>
      Array.from({ length: count }, (_, row) => line.replace("#", row)),
    ),
  ].join("\n");

const SAME_PEOPLE = Array.from({ length: 24 }, (_, id) => [
  `${id % 2 ? "F" : "M"},${id % (id % 2 ? 3 : 6) === 0 || id % 4 === 0 || id === 2 ? "yes" : "no"},c${id}`,
  12,
]);

const FURTHER_DOUBTS = [
  [
    "two spellings",
    counted("sex,hired", [
      ["F,yes", 40],
      ["F,no", 160],
      ["Female,yes", 110],
      ["Female,no", 40],
      ["M,yes", 172],
      ["M,no", 228],
    ]),
    {},
    "the same as “F”",
    /^Merge/,
  ],
  [
    "repeated people",
    counted("sex,hired,candidate_id", SAME_PEOPLE),
    {},
    "one person",
    /are one person/,
  ],
  [
    "periods in no order",
    counted("sex,hired,phase", [
      ["F,yes,Pilot", 20],
      ["F,no,Pilot", 80],
      ["F,yes,Before", 50],
      ["F,no,Before", 50],
      ...["Pilot", "Before"].flatMap((phase) => [
        [`M,yes,${phase}`, 50],
        [`M,no,${phase}`, 50],
      ]),
    ]),
    { period: { column: "phase" } },
    "In which order",
    /^The order is/,
  ],
  [
    "a feature that gives the outcome away",
    counted("sex,hired,start,years", [
      ["F,yes,May,#", 40],
      ["F,no,never,#", 40],
      ["M,yes,May,#", 40],
      ["M,no,never,#", 40],
    ]),
    {
      decision: null,
      outcome: { column: "hired" },
      training: { runs: 1, tuning: "none", models: ["lr"] },
    },
    "known before the decision",
    "Do not learn from “start”",
  ],
];

for (const [name, text, settings, question, answer] of FURTHER_DOUBTS) {
  test(`a question stands above Run: ${name}`, async ({ page }) => {
    const recipe = {
      format: 1,
      protected: [{ column: "sex" }],
      decision: { column: "hired" },
      positive_is: "good",
      ...settings,
    };
    await page.goto("./");
    await openFiles(page, { data: file("data.csv", text), recipe: file("recipe.json", recipe) });
    const open = page.locator(".open-question");
    await expect(open).toContainText(question);
    await open.getByRole("button", { name: answer }).click();
    await expect(page.getByText("The audit will use")).toBeVisible();
    await button(page, "Run audit").click();
    expect((await downloadReport(page)).complete).toBe(true);
  });
}

test("a finding says whether it survives, and leads to its checks", async ({ page }) => {
  await page.goto("./#sample=pay");
  await finished(page);
  const card = page.getByRole("article").first();
  await expect(card.locator(".survival")).toContainText("It holds under");
  await button(card, "See the checks").click();
  await expect(page.locator("figure:focus")).toContainText("under each reading");
  await expect(page.getByText("the robustness value").first()).toBeVisible();
  await expectCharts(page);
});
