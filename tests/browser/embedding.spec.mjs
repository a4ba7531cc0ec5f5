import { expect } from "@playwright/test";
import {
  auditHiring,
  button,
  expectCharts,
  expectRaceGap,
  field,
  finished,
  HIRING,
  HIRING_GAP,
  MARKER,
  openFiles,
  openPart,
  openShare,
  RECIPE,
  showView,
  test,
} from "./helpers.mjs";

const AUDIT = { evenhand: 1, type: "audit", id: 7, csv: HIRING, recipe: RECIPE };

/** Opens a page of another origin than `baseURL`'s that holds these frames and records their messages. */
async function host(page, site, frames) {
  await page.goto(`${site.url}samples/README.md`);
  await page.evaluate((frames) => {
    globalThis.heard = [];
    addEventListener("message", ({ data }) => heard.push(data));
    document.body.innerHTML = frames
      .map((frame) => `<iframe width=1000 height=700 ${frame}></iframe>`)
      .join("");
  }, frames);
  await expect.poll(() => heard(page, "ready")).toHaveLength(frames.length);
}

const heard = (page, type) => page.evaluate((type) => heard.filter((it) => it.type === type), type);
const post = (page, message) =>
  page.evaluate((message) => frames[0].postMessage(message, "*"), message);

for (const form of ["cross-origin", "sandboxed"]) {
  test(`a host audits its own data in a ${form} frame`, async ({ page, site, baseURL }) => {
    const source =
      form === "sandboxed"
        ? `sandbox="allow-scripts" src="${baseURL}evenhand.html#compact=1"`
        : `src="${baseURL}#compact=1"`;
    await host(page, site, [source]);
    await post(page, { ...AUDIT, view: "gaps" });
    await expect.poll(() => heard(page, "result")).toHaveLength(1);
    const [result] = await heard(page, "result");
    expect(result).toMatchObject({ evenhand: 1, id: 7 });
    expectRaceGap(result.report, HIRING_GAP);
    const frame = page.frameLocator("iframe");
    await expectCharts(frame);
    await expect(frame.getByRole("navigation")).toHaveCount(0);
    const height = () =>
      frame.locator("body").evaluate((body) => Math.ceil(body.getBoundingClientRect().height));
    await expect
      .poll(async () => (await heard(page, "height")).at(-1).height - (await height()))
      .toBe(0);
  });
}

test("a host's bad recipe shows a compact frame's visitor an error, and no rows", async ({
  page,
  site,
  baseURL,
}) => {
  await host(page, site, [`src="${baseURL}#compact=1"`]);
  await post(page, { ...AUDIT, recipe: { ...RECIPE, protected: [{ column: "caste" }] } });
  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("alert")).toContainText("no column “caste”");
  await expect(frame.getByRole("table")).toHaveCount(0);
});

test("malformed messages get an error, and other windows get nothing", async ({
  page,
  site,
  baseURL,
}) => {
  await host(page, site, [`src="${baseURL}"`, `src="${baseURL}"`]);
  await page.frames()[2].evaluate((message) => parent.frames[0].postMessage(message, "*"), AUDIT);
  const wrong = [
    "hello",
    null,
    { ...AUDIT, evenhand: 2 },
    { ...AUDIT, type: "x" },
    { ...AUDIT, csv: 1 },
    { ...AUDIT, recipe: {} },
    { ...AUDIT, csv: "a,b\n1,2\n" },
  ];
  for (const [count, message] of wrong.entries()) {
    await post(page, message);
    await expect.poll(() => heard(page, "error")).toHaveLength(count + 1);
  }
  expect((await heard(page, "error")).at(-1)).toMatchObject({
    id: 7,
    message: expect.stringContaining("race"),
  });
  expect(await heard(page, "result")).toEqual([]);
});

test("the host hears nothing of a file that the visitor opens", async ({
  page,
  site,
  baseURL,
  hiring,
}) => {
  await host(page, site, [`src="${baseURL}"`]);
  const frame = page.frameLocator("iframe");
  await expect.poll(() => heard(page, "height")).not.toEqual([]);
  await page.evaluate(() => heard.splice(0));
  await openFiles(frame, hiring);
  await button(frame, "Run audit").click();
  await finished(frame);
  await showView(frame, "Gaps");
  await post(page, { evenhand: 1, type: "audit", recipe: RECIPE });
  await expect.poll(() => page.evaluate(() => heard.map(({ type }) => type))).toEqual(["error"]);
  expect(JSON.stringify(await heard(page, "error"))).not.toContain(MARKER);
});

test("Share gives a link that opens the same sample, settings and view", async ({
  page,
  context,
}) => {
  await page.goto("./#sample=compas");
  await finished(page);
  await button(page, "Set up").click();
  await openPart(page, "What is audited");
  await field(page, "Threshold").fill("7");
  await button(page, "Run audit").click();
  await showView(page, "Gaps");
  await field(page, "Attribute").selectOption("sex");
  const gaps = (tab) => tab.getByRole("table", { name: /^Gaps by sex/ });
  const expected = await gaps(page).textContent();
  await openShare(page);
  await expect(field(page, "Embed code")).toHaveValue(/^<iframe src=".*compact=1"/);
  const other = await context.newPage();
  await other.goto(await field(page, "Link").inputValue());
  await expect(gaps(other)).toHaveText(expected);
});

test("for one's own file, Share first shows the words in the settings", async ({
  page,
  hiring,
}) => {
  await page.goto("./");
  await auditHiring(page, hiring);
  await openShare(page);
  await expect(page.locator(".keep").getByRole("listitem")).toHaveText(["hired", "race", "yes"]);
  await expect(field(page, "Link")).toHaveCount(0);
  await button(page, "Make the link").click();
  const link = await field(page, "Link").inputValue();
  expect(link).toContain("hired");
  expect(link).not.toContain(MARKER);
  expect(page.url()).not.toContain("hired");
});

test("the course page embeds five lessons, each with something to move", async ({ page }) => {
  await page.goto("course.html");
  const lessons = await page.locator("iframe[src*=lesson]").all();
  expect(lessons).toHaveLength(5);
  for (const element of lessons) {
    await element.scrollIntoViewIfNeeded();
    const lesson = element.contentFrame();
    await expectCharts(lesson);
    const before = await lesson.locator(".blocks").textContent();
    await lesson.getByRole("slider").first().press("ArrowRight");
    await expect(lesson.locator(".blocks")).not.toHaveText(before);
    await lesson.getByText("Answer", { exact: true }).click();
    const hidden = () =>
      lesson.locator("html").evaluate((html) => html.scrollHeight - html.clientHeight);
    await expect.poll(hidden).toBeLessThanOrEqual(0);
  }
  await page.locator("#own").scrollIntoViewIfNeeded();
  await expect(page.locator("#verdict")).toContainText("14.2");
});
