// What the user did lives in the recipe, and where they are in the address.

import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  auditHiring,
  button,
  download,
  downloadReport,
  field,
  file,
  finished,
  HIRING,
  openPart,
  openShare,
  showView,
  test,
} from "./helpers.mjs";

const headline = (page) => page.locator(".explorer .headline");

async function sharedLink(page) {
  if (!(await field(page, "Link").isVisible())) await openShare(page);
  await page.waitForTimeout(300);
  return field(page, "Link").inputValue();
}

/** The text of the view, once it has stopped changing. */
async function settled(page) {
  await finished(page);
  const read = () =>
    page
      .locator(".results")
      .evaluate((panel) =>
        [...panel.querySelectorAll(".lead, .headline, .scroll, .blocks > p")]
          .map((it) => it.textContent)
          .join("|"),
      );
  for (let before = "", now = await read(); ; before = now, now = await read()) {
    if (now === before && now !== "") return now;
    await page.waitForTimeout(350);
  }
}

/** Park and Miller's generator. */
function seeded(seed) {
  let state = seed;
  return (options) => {
    state = (state * 48271) % 2147483647;
    return options[state % options.length];
  };
}

for (const seed of [1, 2]) {
  test(`a random walk finds the same figures wherever the settings are the same: ${seed}`, async ({
    page,
  }, testInfo) => {
    const pick = seeded(seed);
    const [seen, saved] = [new Map(), testInfo.outputPath("recipe.json")];
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto("./#sample=compas");
    let revisits = 0;

    async function compare(step) {
      await page.waitForTimeout(300);
      if (!(await page.locator(".results").isVisible())) await button(page, "Results").click();
      const figures = await settled(page);
      const { score, mitigation } = JSON.parse(await download(page, "Save the recipe"));
      const choices = await page
        .locator(".results select, .results [name=rule]:checked")
        .evaluateAll((all) => all.map((it) => it.labels[0].textContent + it.value));
      const view = await page.locator(".tabs [aria-current]").textContent();
      const key = JSON.stringify([score, mitigation, view, choices]);
      if (seen.has(key)) {
        revisits++;
        expect(figures, `after ${step}`).toBe(seen.get(key));
      }
      seen.set(key, figures);
      return key;
    }

    const staysPut = {
      reload: () => page.reload(),
      share: async () => {
        const link = await sharedLink(page);
        await page.goto("about:blank");
        await page.goto(link);
      },
      "another tab and Back": async () => {
        await showView(page, "Method");
        await page.goBack();
      },
      "Back from Forward": async () => {
        const current = page.locator(".tabs [aria-current]");
        const view = await current.textContent();
        await showView(page, "Balance");
        for (const [move, arrival] of [
          ["goBack", view],
          ["goForward", "Balance"],
          ["goBack", view],
        ]) {
          await page[move]();
          await expect(current).toHaveText(arrival);
        }
      },
      "another file and back": async () => {
        await field(page, "Data file").setInputFiles(file("other.csv", HIRING));
        // Until it has opened, that button may lead to an earlier run.
        await expect(page.getByText("other.csv").first()).toBeVisible();
        await button(page, "Back to compas.csv").click();
      },
      "save and load": async () => {
        writeFileSync(saved, await download(page, "Save the recipe"));
        await field(page, "Recipe file").setInputFiles(saved);
        await page.locator(".sentence").waitFor();
        await button(page, "Run audit").click();
      },
    };
    const changes = {
      tab: () => showView(page, pick(["Findings", "Gaps", "Impact"])),
      attribute: async () => {
        await showView(page, "Gaps");
        await field(page, "Attribute").selectOption(pick(["race", "sex"]));
        await field(page, "Rate").selectOption(pick(["fpr", "independence"]));
      },
      drag: async () => {
        await showView(page, "Mitigate");
        await page
          .locator(".chart input")
          .first()
          .press(pick(["ArrowLeft", "ArrowRight"]));
        await field(page, "Break-even").fill(pick(["50", "70"]));
      },
      threshold: async () => {
        await button(page, "Set up").click();
        await openPart(page, "What is audited");
        await field(page, "Threshold").fill(pick(["4", "6"]));
        await button(page, "Run audit").click();
      },
    };
    await finished(page);
    for (let turn = 0; turn < 8; turn++) {
      const [change, move] = [changes, staysPut].map((all) => pick(Object.keys(all)));
      await changes[change]();
      const before = await compare(change);
      await staysPut[move]();
      expect(await compare(move), `${change}, then ${move}`).toBe(before);
    }
    expect(revisits).toBeGreaterThanOrEqual(8);
  });
}

test("Back and a reload keep the scroll and the focus, and an untouched sample does not ask", async ({
  page,
}) => {
  await page.goto("./#sample=compas&view=gaps");
  await finished(page);
  await field(page, "Rate").focus();
  await field(page, "Rate").selectOption("fpr");
  await page.evaluate("scrollTo(0, 500)");
  await expect(page).toHaveURL(/measure=fpr/);
  expect(
    await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))),
  ).toBe(true);
  await page.reload();
  await expect(field(page, "Rate")).toBeFocused();
  await expect.poll(() => page.evaluate("scrollY")).toBe(500);
});

test("a lesson's link keeps its rule and its dials", async ({ page, context }) => {
  await page.goto("./#lesson=fico");
  await page.getByRole("radio", { name: "Demographic parity" }).check();
  await field(page, "Threshold for Black").press("ArrowLeft");
  await expect(headline(page)).not.toContainText("70.5%");
  const other = await context.newPage();
  await other.goto(await sharedLink(page));
  await expect(headline(other)).toHaveText(await headline(page).textContent());
});

test("a rerun with other settings can be undone", async ({ page, hiring }) => {
  await page.goto("./");
  const report = await auditHiring(page, hiring);
  await button(page, "Set up").click();
  await openPart(page, "What is audited");
  await page.getByLabel("Bad, like being flagged").check();
  await button(page, "Run audit").click();
  expect((await downloadReport(page)).recipe.positive_is).toBe("bad");
  await button(page, "Back to hiring.csv").click();
  await expect.poll(() => downloadReport(page)).toEqual(report);
  await showView(page, "Mitigate");
});

test("a comment leaves the cards as they are", async ({ page }) => {
  await page.goto("./#sample=hiring");
  await finished(page);
  const card = page.getByRole("article").first();
  await card.getByText("The counts").click();
  await field(card, "Your comment, for the report").fill("Seen");
  await field(card, "Your comment, for the report").press("Enter");
  await expect(card.locator(".comment")).toHaveText("Comment: Seen");
  await expect(field(card, "Your comment, for the report")).toBeFocused();
});

test("next quarter's file keeps the join, and an unrelated one opens", async ({ page }) => {
  const people = [
    "id,race",
    ...Array.from({ length: 40 }, (_, id) => `p${id},${"AB"[id % 2]}`),
  ].join("\n");
  const quarter = (every) =>
    [
      "id,hired,remark",
      ...Array.from({ length: 40 }, (_, id) => `p${id},${id % every ? "no" : "yes"},as usual`),
    ].join("\n");
  await page.goto("./");
  await field(page, "Data file").setInputFiles([
    file("q1.csv", quarter(2)),
    file("people.csv", people),
  ]);
  await button(page, "Join the two").click();
  await expect(field(page, "Join on")).toHaveValue("id");
  await field(page, "Role of race").waitFor();
  await field(page, "Hiring").check();
  await expect(page.locator(".sentence")).toContainText("(20 of 40), by race");
  await field(page, "Data file").setInputFiles(file("q2.csv", quarter(4)));
  await expect(page.locator(".sentence")).toContainText("(10 of 40), by race");
  await field(page, "Data file").setInputFiles("samples/titanic.csv");
  await expect(field(page, "Role of Survived")).toBeVisible();
});
