// What earlier releases of the page left in a browser's storage. Run resources/web/build first.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Phone, UPRIGHT } from "./phone.js";
import { launch, root, serve } from "./site.js";

// Its options, its three saved games, its pack, the pack's unsaved draft and its trash are all there.
test("the storage of release 864d2e6 opens whole", async (context) => {
  const { server, address } = await serve();
  const browser = await launch();
  context.after(() => browser.close().finally(() => server.close()));
  const dump = JSON.parse(readFileSync(join(root, "tests/released/864d2e6/local-storage.json")));
  const localStorage = Object.entries(dump).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] };
  const phone = await Phone.open(browser, address, { context: await browser.newContext({ viewport: UPRIGHT, hasTouch: true, isMobile: true, storageState }) });

  await phone.press("Continue");
  await phone.says("then take the gold");
  await phone.shows("Played", "0:01.4");

  await phone.press("Menu", "Saved games", "Siege: level 1", "Continue");
  await phone.shows("Played", "0:04.1");
  await phone.shows("Towers", "3");

  await phone.press("Menu", "Saved games", "Duel vs Pip: round 1", "Continue");
  await phone.says(/^Round 1/);

  await phone.press("Menu", "Options");
  await phone.switch("Less motion").and(phone.page.locator("[aria-checked=true]")).waitFor();

  await phone.press("Back", "Editor", "My classic \\(copy\\): deleted");
  await phone.button("My classic \\(copy\\): …").waitFor();
  await phone.press("My classic: …", "Play");
  await phone.says("level1.txt:1:1: error: the map has no start");

  // Its author painted over the start, so the pack cannot be played. A backup shows what it holds.
  await phone.press("Back", "Unsaved work", "Bring it back", "Save", "Back", "Backup and space");
  const backup = await phone.download("Export a backup");
  const stored = (name) => dump[`gremlins-file:/gremlins/${name}`].replace(/^\d+ /, "");
  const draft = JSON.parse(stored("drafts/ab5ea9b4e337a204.json")).files.maps["level1.txt"];
  for (const map of [draft, stored("trash/pack-1/level1.txt"), stored("packs/classic-1/level2.txt")]) {
    assert.ok(backup.includes(JSON.stringify(map)), map);
  }
  await phone.close();
});
