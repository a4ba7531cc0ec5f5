// Serves dist/ for `./dev serve`.
import { serve } from "./browser.mjs";

const port = Number(process.env.PORT ?? 8080);
try {
  const { url } = await serve("dist", { port });
  console.log(`Evenhand is at ${url} (Ctrl-C stops it)`);
} catch (error) {
  console.error(
    `Cannot serve on port ${port}: ${error}\nChoose another with PORT=8081 ./dev serve`,
  );
  process.exitCode = 1;
}
