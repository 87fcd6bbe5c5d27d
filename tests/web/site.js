// The built site on a local server, and headless Chromium to open it in.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = join(fileURLToPath(new URL(".", import.meta.url)), "../..");
export const site = join(root, "target/web");
const types = { ".html": "text/html", ".wasm": "application/wasm" };

export const serve = async () => {
  const server = createServer((request, response) => {
    const name = request.url.slice(1) || "index.html";
    if (!readdirSync(site).includes(name)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(name)] });
    response.end(readFileSync(join(site, name)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
};

export const launch = () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", "--autoplay-policy=document-user-activation-required"];
  return chromium.launch({ executablePath, args });
};

/** Waits until the game has had what was sent, and the page has shown the result. */
export const settle = async (page) => {
  for (let frame = 0; frame < 4; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
};
