// The built site on a local server, and headless Chromium to open it in.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = join(fileURLToPath(new URL(".", import.meta.url)), "../..");
export const site = join(root, "target/web");
const types = { ".html": "text/html", ".wasm": "application/wasm" };

/** `pages` are served beside the site's own files, or in their place. The server also works as a proxy. */
export const serve = async (pages = {}) => {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://127.0.0.1").pathname.slice(1) || "index.html";
    if (!Object.hasOwn(pages, name) && !readdirSync(site).includes(name)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(name)] });
    response.end(pages[name] ?? readFileSync(join(site, name)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
};

export const chromiumPath = () => process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
export const CHROMIUM_ARGUMENTS = ["--enable-unsafe-swiftshader", "--disable-quic", "--autoplay-policy=document-user-activation-required"];
export const launch = () => chromium.launch({ executablePath: chromiumPath(), args: CHROMIUM_ARGUMENTS });

/** The code for a map of stone whose second row begins with `row`. `settings` are for its level. */
export const codeOf = (row, settings) => {
  const folder = mkdtempSync(join(tmpdir(), "gremlins-"));
  writeFileSync(join(folder, "a.txt"), mapOf(row));
  const level = { layout: "a.txt", wizard_cooldown: 1, enemy_cooldown: 1, ...settings };
  if (settings) writeFileSync(join(folder, "a.json"), JSON.stringify({ lives: 3, levels: [level, level] }));
  const code = execFileSync(join(root, "target/debug/gremlins"), ["share", settings ? "a.json" : "a.txt"], { cwd: folder, input: "" });
  rmSync(folder, { recursive: true });
  return code.toString().trim();
};

const wall = "X".repeat(36);
export const mapOf = (row) => [wall, `X${row}`.padEnd(36, "X"), ...Array(31).fill(wall)].join("\n");

/** Waits until the game has had what was sent, and the page has shown the result. */
export const settle = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });

/**
 * Runs in the page. The game ignores taps for 400 ms after a change of screen, so this moves the
 * clock on by that long instead of waiting.
 */
export const skipTapDelay = () => {
  // In Firefox a test's script has a Date of its own.
  const now = window.Date.now;
  window.Date.now = () => now() + 410;
  window.wasm_exports.frame();
};
