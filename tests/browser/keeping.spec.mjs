// Each way of losing work, and files that differ from the one that a recipe was made for.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  auditHiring,
  button,
  download,
  downloadReport,
  evenhand,
  expectRaceGap,
  field,
  file,
  finished,
  giveRole,
  HIRING,
  HIRING_GAP,
  openFiles,
  openPart,
  protect,
  RECIPE,
  test,
} from "./helpers.mjs";

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);

const MISHAPS = {
  "a wrong file": (page) => field(page, "Data file").setInputFiles("samples/titanic.csv"),
  "a stray paste": (page) => paste(page, "item\tprice\ntea\t3\ncake\t4\n"),
  "a saved report": (page) =>
    field(page, "Saved report").setInputFiles("tests/formats/report-1-given.json"),
  "a sample card": async (page) => {
    await button(page, "Evenhand").click();
    await button(page, /^COMPAS/).click();
  },
};

test("each way of replacing an audit can be undone", async ({ page, hiring }) => {
  await page.goto("./");
  const report = await auditHiring(page, hiring);
  for (const [name, mishap] of Object.entries(MISHAPS)) {
    await mishap(page);
    await button(page, "Back to hiring.csv").click();
    await expect(page.getByRole("heading", { name: "Results" })).toBeVisible();
    expect(await downloadReport(page), name).toEqual(report);
  }
});

test("a set-up that was never run is asked about on leaving, and comes back", async ({
  page,
  hiring,
}) => {
  await page.goto("./");
  await field(page, "Data file").setInputFiles(hiring.data);
  await protect(page, "race").check();
  expect(
    await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))),
  ).toBe(true);
  await field(page, "Data file").setInputFiles("samples/titanic.csv");
  await button(page, "Back to hiring.csv").click();
  await expect(protect(page, "race")).toBeChecked();
});

test("a reopened workbook keeps its sheet", async ({ page }) => {
  const open = () => field(page, "Data file").setInputFiles("tests/fixtures/applicants.xlsx");
  await page.goto("./");
  await open();
  await openPart(page, "How it was read");
  const sheet = await field(page, "Sheet").locator("option").last().textContent();
  await field(page, "Sheet").selectOption(sheet);
  await protect(page, "a").check();
  await open();
  await button(page, "Back to applicants.xlsx").waitFor();
  await openPart(page, "How it was read");
  await expect(page.getByText(`the sheet “${sheet}” of a workbook`)).toBeVisible();
});

test("a renamed column is mapped by its content, and another is done without", async ({ page }) => {
  const data = HIRING.replace("race,hired", "Background,HIRED")
    .replaceAll("Other", "White")
    .replaceAll(/Zq7\w+/g, "Black");
  const recipe = { ...RECIPE, protected: [{ column: "race" }, { column: "veteran" }] };
  await page.goto("./");
  await openFiles(page, { data: file("q2.csv", data), recipe: file("r.json", recipe) });
  const missing = page.getByRole("table", { name: "Missing columns" });
  await expect(field(missing, "Column for race").locator("option")).toHaveText([
    "Choose…",
    "Background",
  ]);
  await button(missing, "Do without veteran").click();
  await expect(missing.getByRole("rowheader")).toHaveText(["race"]);
  await button(missing, "Use “Background”").click();
  await expect(field(page, "Role of HIRED")).toHaveValue("Decision");
  await button(page, "Run audit").click();
  expect((await downloadReport(page)).gaps[0]).toMatchObject({
    attribute: "Background",
    value: HIRING_GAP,
  });
});

test("a filter keeps what was ticked, among all of a column's values", async ({ page }) => {
  const lines = Array.from(
    { length: 900 },
    (_, row) => `${"FM"[row % 2]},job ${Math.floor(row / 6)}`,
  );
  await page.goto("./");
  await field(page, "Data file").setInputFiles(file("jobs.csv", `sex,job\n${lines.join("\n")}`));
  await protect(page, "sex").check();
  await openPart(page, "Filter rows");
  await field(page, "Add a filter on").selectOption("job");
  await expect(page.getByText("Search for any of the 90 rarer values")).toBeVisible();
  await field(page, "Search the values").fill("JOB 99");
  await field(page, "job 99 (6)").check();
  const { filters } = JSON.parse(await download(page, "Save the recipe"));
  expect(filters).toMatchObject([{ keep: ["job 99"], drop: [] }]);
});

test("a refusal takes the focus to its field, and a rejected entry blocks the run", async ({
  page,
  hiring,
}) => {
  await page.goto("./");
  await field(page, "Data file").setInputFiles(hiring.data);
  await protect(page, "race").check();
  await giveRole(page, "hired", "Score");
  await button(page, "It is good for them").click();
  await button(page, "Run audit").click();
  await expect(field(page, "Score column")).toBeFocused();
  await expect(page.getByRole("alert")).toBeInViewport();

  await giveRole(page, "hired", "Decision");
  await expect(button(page, "Run audit")).toBeDisabled();
  await button(page, "It is good for them").click();
  await openPart(page, "Advanced");
  await field(page, "Tolerance").fill("five");
  await button(page, "Run audit").click();
  await expect(field(page, "Tolerance")).toBeFocused();
  await expect(button(page, "Results")).toBeDisabled();
  await field(page, "Tolerance").fill("0.05");
  await button(page, "Run audit").click();
  expectRaceGap(await downloadReport(page), HIRING_GAP);
});

test("a table of counts, and blanks as refusals, are set up by hand", async ({ page }) => {
  await page.goto("./");
  await field(page, "Data file").setInputFiles("tests/cases/files/summary.csv");
  await protect(page, "group").check();
  await button(page, "Read it as counts").click();
  await button(page, "It is good for them").click();
  await button(page, "Run audit").click();
  expect((await downloadReport(page)).impact.map(({ ratio }) => ratio.toFixed(1))).toEqual([
    "1.0",
    "0.5",
    "0.9",
  ]);

  await field(page, "Data file").setInputFiles("tests/cases/files/ticks.csv");
  await protect(page, "Sex").check();
  await openPart(page, "What is audited");
  await page.getByLabel("Decisions or scores that are in the file").check();
  await field(page, "Decision column").selectOption("Hired");
  await field(page, "X (143 rows)").selectOption("Positive");
  await field(page, "Blank (457 rows)").selectOption("Negative");
  await page.getByLabel("Good, like a job").check();
  await button(page, "Run audit").click();
  expect((await downloadReport(page)).data.rows_used).toBe(600);
});

test("the hiring files are joined, rolled up and audited through the controls", async ({
  page,
}) => {
  const [applications, candidates] = ["applications", "candidates"].map(
    (name) => `tests/cases/engagements/${name}.csv`,
  );
  await page.goto("./");
  await field(page, "Data file").setInputFiles([candidates, applications]);
  await button(page, "Join the two").click();
  await expect(field(page, "Join on")).toHaveValue("candidate_id");
  await protect(page, "gender").check();
  await protect(page, "race_ethnicity").check();
  await button(page, /Hispanic first/i).click();
  await openPart(page, "What is audited");
  await page.getByLabel("Decisions or scores that are in the file").check();
  await field(page, "Decision column").selectOption("screen");
  await page.getByLabel("Good, like a job").check();
  await giveRole(page, "job_family", "Compare within");
  await openPart(page, "Who the rows are");
  await button(page, "Use it as the person column").click();
  await button(page, "Run audit").click();
  await finished(page);

  const report = await downloadReport(page);
  const flags = `--join ${candidates} --on candidate_id --select-all race_ethnicity=eeo-1 --protected gender,race_ethnicity
    --decision screen --selected Pass --positive-is good --within job_family --person candidate_id --format json`;
  expect(report).toEqual(JSON.parse(evenhand("audit", applications, ...flags.split(/\s+/))));
  expect(report.groups.find(({ group }) => /^Black/.test(group))).toMatchObject({
    selected: 487,
    n: 1565,
  });
  await expect(page.getByRole("article").filter({ hasText: "Engineering" }).first()).toBeVisible();
});

test("small groups are hidden when saving, with no new run", async ({ page }) => {
  const recipe = {
    ...RECIPE,
    protected: [{ column: "sex" }, { column: "race" }],
    intersections: [["sex", "race"]],
    decision: { column: "result", positive: ["Hired"] },
  };
  await page.goto("./");
  await openFiles(page, {
    data: "tests/cases/conclusions/publish-cell.csv",
    recipe: file("r.json", recipe),
  });
  await button(page, "Run audit").click();
  await finished(page);
  await field(page, "Smallest group to publish").fill("<10");
  await button(page, "Save the report as HTML").click();
  await expect(page.locator("#alert")).toContainText("could not be read");
  await field(page, "Smallest group to publish").fill("10");
  await field(page, "Smallest group to publish").blur();
  await expect(page.locator(".keep")).toContainText("“Female × Black”: fewer than 10 people");
  expect(await download(page, "Save the report as HTML")).not.toContain("Female × Black");
  await expect(button(page, "Mitigate")).toBeHidden();
  const { impact } = await downloadReport(page);
  expect(impact.find(({ group }) => group === "Female").ratio).toBeCloseTo(0.204, 3);
});

test("an unknown answer is recognised, and can be made a group", async ({ page }) => {
  const data = file("unknown.csv", readFileSync("tests/cases/conclusions/unknown.csv", "utf8"));
  await page.goto("./");
  await openFiles(page, {
    data,
    recipe: file("r.json", { ...RECIPE, protected: [{ column: "sex" }], count: "n" }),
  });
  await openPart(page, "Classes");
  await expect(field(page, "Prefer not to say")).toBeChecked();
  await field(page, "Unknown").click();
  await expect(field(page, "Unknown")).not.toBeChecked();
  await button(page, "Run audit").click();
  expect((await downloadReport(page)).impact[0].highest).toBe("Unknown");
});
