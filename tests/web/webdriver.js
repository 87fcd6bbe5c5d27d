// A small client for WebDriver, the one protocol that the system's Chromium, Firefox and WebKit all speak.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { CHROMIUM_ARGUMENTS, chromiumPath } from "./site.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const PATIENCE_MILLISECONDS = 60_000;
const KEYS = { Enter: "\uE006", Control: "\uE009", Space: " ", ArrowRight: "\uE014", ArrowDown: "\uE015", Meta: "\uE03D" };

const BROWSERS = {
  chromium: () => ({
    driver: "chromedriver",
    "goog:chromeOptions": {
      binary: chromiumPath(),
      args: ["--headless", ...CHROMIUM_ARGUMENTS, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    },
  }),
  firefox: () => ({
    driver: "geckodriver",
    "moz:firefoxOptions": {
      binary: process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"]).toString().trim(),
      // The test display has no GPU, so WebGL is drawn in software.
      prefs: { "webgl.force-enabled": true },
    },
  }),
  webkit: () => ({ driver: "WebKitWebDriver" }),
};

/** Tries `look` until it gives something true, and returns that. */
export const until = async (what, look) => {
  const start = Date.now();
  let failure;
  while (Date.now() - start < PATIENCE_MILLISECONDS) {
    const found = await look().catch((error) => void (failure = error));
    if (found) return found;
    await sleep(50);
  }
  throw new Error(`gave up waiting until ${what}`, { cause: failure });
};

const freePort = async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
};

export class Browser {
  /** Whatever it asks of a host other than this machine goes to `proxy`, a server of the tests. */
  async start(name, proxy) {
    const { driver, ...options } = BROWSERS[name]();
    const port = await freePort();
    this.driver = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
    await once(this.driver, "spawn");
    this.address = `http://127.0.0.1:${port}`;
    await until(`${driver} answers`, () => this.send("GET", "/status"));
    const alwaysMatch = { ...options, proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy, noProxy: ["127.0.0.1"] } };
    const { sessionId, capabilities } = await this.post("/session", { capabilities: { alwaysMatch } });
    this.address += `/session/${sessionId}`;
    this.version = `${capabilities.browserName} ${capabilities.browserVersion}`;
    await this.show();
  }

  async stop() {
    await this.send("DELETE", "").finally(() => this.driver.kill());
  }

  async send(method, path, body) {
    const response = await fetch(this.address + path, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  post(path, body = {}) {
    return this.send("POST", path, body);
  }

  /** Runs a function in the page, and waits for its result. */
  run(work, ...args) {
    return this.post("/execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  goTo(url) {
    return this.post("/url", { url });
  }

  /** Minimises the window, which hides its tab. */
  hide() {
    return this.post("/window/minimize");
  }

  show() {
    return this.post("/window/rect", { width: 720, height: 640 });
  }

  currentTab() {
    return this.send("GET", "/window");
  }

  async newTab() {
    const { handle } = await this.post("/window/new", { type: "tab" });
    await this.switchTo(handle);
    return handle;
  }

  switchTo(handle) {
    return this.post("/window", { handle });
  }

  /** Presses and releases each key in turn, or keys together such as "Meta+s". */
  press(...chords) {
    const events = (type, keys) => keys.map((key) => ({ type, value: KEYS[key] ?? key }));
    const actions = chords.map((chord) => chord.split("+")).flatMap((keys) => [...events("keyDown", keys), ...events("keyUp", keys.toReversed())]);
    return this.post("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  click(element) {
    return this.post(`/element/${element[ELEMENT]}/click`);
  }
}
