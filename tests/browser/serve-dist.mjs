import { serve } from "../../scripts/browser.mjs";

/** Serves the built site from a sub-path for the whole run, so that tests can go to "./". */
export default async function serveDist() {
  const site = await serve("dist", { subPath: "/tools/evenhand/" });
  process.env.PLAYWRIGHT_TEST_BASE_URL = site.url;
  return site.close;
}
