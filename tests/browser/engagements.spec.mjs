// Each engagement, from the file as it is to the saved document, through the controls alone.

import { expect } from "@playwright/test";
import {
  button,
  download,
  downloadReport,
  field,
  giveRole,
  openPart,
  printedPages,
  protect,
  showView,
  test,
} from "./helpers.mjs";

async function begin(page, name, job) {
  await page.goto("./");
  await field(page, "Data file").setInputFiles(`tests/cases/engagements/${name}`);
  await field(page, job).check();
}

async function type(page, label, text) {
  await field(page, label).fill(text);
  await page.keyboard.press("Tab");
}

async function giveRoles(page, roles) {
  for (const [column, label] of Object.entries(roles)) await giveRole(page, column, { label });
}

/** The summary, and the groups that findings name with nothing to explain them. */
async function run(page) {
  await button(page, "Run audit").click();
  const { summary, findings } = await downloadReport(page);
  const unexplained = findings.filter((it) => !it.headline.includes(", but "));
  return { summary, accused: [...new Set(unexplained.map((it) => it.group))].sort() };
}

const setUp = (page) => button(page, "Set up").click();

test("pay: the category with the gap, its remedy and the EU's report", async ({ page }) => {
  await begin(page, "gehalt.csv", "Pay");
  await openPart(page, "Make a column");
  for (const [name, formula] of [
    ["hourly pay", '[Grundgehalt] / switch([Währung], "PLN", 4.3, 1) / (52 * [Wochenstunden])'],
    ["bonus in euros", '[Bonus] / switch([Währung], "PLN", 4.3, 1)'],
  ]) {
    await field(page, "Formula").fill(formula);
    await field(page, "Name of the new column").fill(name);
    await expect(page.locator(".part")).toContainText("Missing in");
    await button(page, "Add the column").click();
    await field(page, `Role of ${name}`).waitFor();
  }
  await giveRoles(page, {
    "hourly pay": "Pay",
    "bonus in euros": "Bonus",
    Jobfamilie: "Category of worker",
    Land: "Pay factor",
    Betriebszugehörigkeit: "Pay factor",
  });
  await openPart(page, "What is audited");
  await page.getByLabel("Give adjusted gaps in per cent").check();
  const { summary, accused } = await run(page);
  expect(summary).toMatch(/Vertrieb.*bonus in euros/s);
  expect(accused).toEqual(["weiblich"]);

  await showView(page, "Remedy");
  await type(page, "Or type the budget", "500000");
  await expect(page.locator(".results")).toContainText("does not close the gap");
  const raises = (await download(page, "Save who gets how much")).trim().split("\n");
  expect(raises[0]).toContain("Personalnummer,current,raise,raise for a year");
  const spent = raises.slice(1).reduce((sum, line) => sum + Number(line.split(",")[3]), 0);
  expect(spent).toBeCloseTo(500_000, -1);
  const filing = await download(page, "Save the EU's pay-gap report");
  expect(filing).toMatch(/article 9\(1\).*Vertrieb/s);
  expect(await download(page, "Save the UK's pay-gap report")).toContain("Regulation 14");
});

test("screening: one public summary, with each job's own median", async ({ page }) => {
  await begin(page, "screening.csv", "Hiring");
  await giveRoles(page, {
    "AI Screen": "Stage",
    Interview: "Stage",
    Offer: "Stage",
    "Fit Score": "Screening score",
  });
  await openPart(page, "Stages");
  for (const [meaning, values] of [
    ["passed", ["Advance", "Pass", "Yes"]],
    ["failed", ["Reject", "Fail", "No"]],
    ["out", ["Withdrew"]],
  ]) {
    for (const value of values) await field(page, `“${value}” means`).selectOption(meaning);
  }
  await button(page, /is good|^Good/).click();
  const { summary, accused } = await run(page);
  expect(summary).toMatch(/Customer Service/);
  expect(summary).toMatch(/Warehouse/);
  expect(accused).toEqual(["Black or African American", "Female"]);

  await page.getByText("Cover and plain names").click();
  await page.getByText("Local Law 144 public summary").click();
  await type(page, "Auditor", "The audit team");
  await type(page, "Date of the audit", "2026-01-15");
  await type(page, "Source of the data", "Simulated");
  await type(page, "Distribution date of the tool", "2024-06-01");
  const published = await download(page, "Save the public summary");
  expect(published.match(/The median score of everyone who was scored for this job/g)).toHaveLength(
    4,
  );
  expect(published).toMatch(/>34\.4%<.*passed “AI Screen”|passed “AI Screen”.*>34\.4%</s);
});

test("layoffs: ages from birth dates, a list under review, and the table of ages", async ({
  page,
}) => {
  await begin(page, "layoffs.xlsx", "Layoffs");
  await button(page, "Work out the ages").click();
  await type(page, "On this date", "2026-03-31");
  await expect(page.locator(".part")).toContainText("Missing in 0 rows");
  await button(page, "Add the column").click();
  await protect(page, "age").check();
  const { summary, accused } = await run(page);
  expect(summary).toContain("Engineering");
  expect(accused.every((group) => group.endsWith("and over"))).toBe(true);

  await showView(page, "Expected");
  const review = page.locator(".inset", { hasText: "Review the list" });
  await expect(page.locator(".results")).toContainText("29.25");
  await review.getByRole("checkbox").first().uncheck();
  await expect(review.getByRole("status")).toContainText("after 1 change");
  await expect(review).toContainText("Expected");
  await expect(review).not.toContainText("29.25");
  expect((await download(page, "Save the list")).match(/,no,yes/g)).toHaveLength(1);
  expect(await download(page, "Save the table of job titles and ages")).toContain(
    "Department,age,selected",
  );
  const report = await download(page, "Save the report as HTML");
  expect(report).toContain("29.25");
  expect(report).not.toMatch(/E1\d{3}/);
});

test("lending: approvals, matched pairs, prices, and a score without its proxy", async ({
  page,
}) => {
  await begin(page, "lending.csv", "Lending");
  await protect(page, "age").uncheck();
  await openPart(page, "Groups as probabilities");
  for (const name of ["p_white", "p_black", "p_hispanic", "p_api"]) {
    await page.locator(".part").getByRole("checkbox", { name }).check();
  }
  await type(page, "Name of the attribute", "race");
  await button(page, "Compare these groups").click();
  await button(page, "Leave out “Withdrawn”").click();
  const approvals = await run(page);
  expect(approvals.summary).toContain("an estimated 7.7 to 26.1 points");
  expect(approvals.accused).toEqual(["p_black"]);
  await showView(page, "Adjusted");
  await page.getByText("Matched pairs for file review").click();
  expect(await download(page, "Save the matched pairs")).toContain(
    "refused loan_id,accepted loan_id",
  );

  await setUp(page);
  await button(page, "Audit the prices instead").click();
  await giveRoles(page, { loan_amount: "Size of the loan", product: "Credit factor" });
  const prices = await run(page);
  expect(prices.summary).toMatch(/15\.\d basis points/);
  expect(prices.accused).toEqual(["p_hispanic"]);

  await setUp(page);
  for (const control of ["fico", "dti", "ltv", "product"]) await giveRole(page, control, "");
  await giveRoles(page, { pd_champion: "Model's score", default_24m: "Who repaid" });
  await openPart(page, "What is audited");
  await field(page, "Bad, like being flagged as a risk").check();
  await type(page, "Threshold", "0.15");
  await openPart(page, "Periods and rivals");
  await field(page, "Search for less discriminatory alternatives").check();
  await run(page);
  expect(await download(page, "Save the report as HTML")).toContain(
    "fairer beyond chance: the score “pd_champion” without “zip_index”",
  );
});

test("hospital: a probability, a number and a class", async ({ page }) => {
  await begin(page, "hospital.csv", "A model");
  await protect(page, "age").uncheck();
  await giveRoles(page, {
    readmit_prob: "Model's score",
    readmitted: "What really happened",
    discharge_date: "Date",
  });
  await button(page, /is good|^Good/).click();
  const risk = await run(page);
  expect(risk.summary).toMatch(/1\.66 times as often.*There is a break: the AUC/s);
  expect(risk.accused).toEqual(["Black", "Hispanic"]);
  expect(await download(page, "Save the report as HTML")).toMatch(
    /Observed over predicted.*Reliability/s,
  );

  for (const [predicted, actual, planted, said] of [
    ["pred_los", "actual_los", "F", "too low for women"],
    ["triage_model", "triage_true", "Asian", "20.0% against 7.9%"],
  ]) {
    await setUp(page);
    await giveRoles(page, {
      [predicted]: "Predicted number or class",
      [actual]: "True number or class",
    });
    const { summary, accused } = await run(page);
    expect(summary).toContain(said);
    expect(accused).toEqual([planted]);
  }
});

test("a training set: its record, in three pages", async ({ page }) => {
  await begin(page, "training-set.parquet", "A dataset");
  await protect(page, "origin").check();
  await openPart(page, "Classes");
  await page.getByText("Classes of sex").click();
  await page.getByText("Shares in the population").click();
  await type(page, "female, %", "51");
  await type(page, "male, %", "49");
  const { summary } = await run(page);
  for (const planted of [
    "39.4%",
    "own labels",
    "51% of the population",
    "part_time",
    "60 and over",
    "900 rows",
  ]) {
    expect(summary).toContain(planted);
  }
  expect(
    await printedPages(page, await download(page, "Save the data record")),
  ).toBeLessThanOrEqual(3);
});
