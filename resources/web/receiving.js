// What comes to the page: links, pasted codes and files.
import { element, focusBoard, setting, write } from "./elements.js";
import { listeners, news, sources, unlessRefused } from "./exchange.js";

/** The largest file to open is a backup. The game has a lower limit for each other kind. */
const FILE_MEBIBYTES = 64;

/** @typedef {{name: string, bytes: Uint8Array, afterOpening?: () => void}} Incoming */

const openBox = /** @type {HTMLDialogElement} */ (element("open-box"));
const openText = /** @type {HTMLTextAreaElement} */ (element("open-text"));

/** @type {Incoming[]} */
const queue = [];
/** @type {Incoming | undefined} */
let recording;

/** @type {(text: string, afterOpening?: () => void) => void} */
const openCode = (text, afterOpening) => {
  if (text) queue.push({ name: "", bytes: new TextEncoder().encode(text), afterOpening });
};

/** @type {(text: string) => void} */
const tellVerdict = (text) => {
  write(element("verdict"), text);
  element("verdict").scrollIntoView({ block: "nearest" });
};

/** @type {(files: FileList | null | undefined) => Promise<Incoming | undefined>} */
const readOne = async (files) => {
  /** @type {(reason: string) => undefined} */
  const refuse = (reason) => {
    tellVerdict(reason);
    news.push(reason);
  };
  if (!files?.length) return undefined;
  if (files.length > 1) return refuse("Drop one file at a time.");
  const [file] = files;
  if (file.size > FILE_MEBIBYTES * 2 ** 20) return refuse(`${file.name} is over ${FILE_MEBIBYTES} MiB, the limit for a file.`);
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    return refuse(`${file.name} cannot be read as a file.`);
  }
};

/** @type {(file: Incoming) => boolean} */
const isRecording = ({ bytes }) => {
  try {
    return ["gremlins-replay", "gremlins-duel"].includes(JSON.parse(new TextDecoder().decode(bytes)).format);
  } catch {
    return false;
  }
};

/** @type {(files: FileList | null | undefined) => Promise<void>} */
const openFile = async (files) => {
  const file = await readOne(files);
  if (file && isRecording(file)) recording = file;
  if (file) queue.push(file);
  openBox.close();
};

/** @type {(id: string, take: (files: FileList | null) => void) => void} */
const whenChosen = (id, take) => {
  const chooser = /** @type {HTMLInputElement} */ (element(id));
  chooser.addEventListener("change", () => {
    take(chooser.files);
    // Otherwise choosing the same file again would send no event.
    chooser.value = "";
  });
};

/** @type {() => void} */
export const askForCode = () => {
  openText.value = "";
  openBox.showModal();
};

listeners.verdict = (text) => {
  tellVerdict(`${recording?.name} ${text}`);
  recording = undefined;
};
sources.recording = () => recording?.bytes;
sources["incoming-name"] = () => queue[0]?.name;
sources.incoming = () => {
  const next = queue.shift();
  next?.afterOpening?.();
  return next?.bytes;
};

// A link is opened once, so that a reload does not put it over what the player has done since. It
// stays in the address until the game has taken it, in case loading fails.

/** @type {() => string} */
const codeInAddress = () => (/gremlins/i.test(location.hash) ? location.hash.replace(/%(0A|0D|20|3E)/gi, "") : "");
/** @type {() => void} */
const clearAddress = () => history.replaceState(null, "", location.href.split("#")[0]);
addEventListener("hashchange", () => openCode(codeInAddress(), clearAddress));

// The game inside an author's page is opened once in each tab. A code starts with its checksum, so
// its start tells it from others.
const ownCode = setting(document, "code").content;
const openedKey = `gremlins-opened:${ownCode.slice(0, 60)}`;
const wasOpened = unlessRefused(() => sessionStorage.getItem(openedKey), null);
const firstCode = codeInAddress() || (wasOpened ? "" : ownCode);
openCode(firstCode, () => {
  clearAddress();
  if (ownCode) unlessRefused(() => sessionStorage.setItem(openedKey, "yes"), undefined);
});
element("own-game").hidden = !ownCode || firstCode === ownCode;
element("own-game").addEventListener("click", () => openCode(ownCode));

element("open").addEventListener("click", askForCode);
element("verify").addEventListener("click", () => element("recording").click());
element("choose").addEventListener("click", () => element("chooser").click());
element("open-it").addEventListener("click", () => {
  openCode(openText.value);
  openBox.close();
});
for (const box of document.querySelectorAll("dialog")) {
  box.querySelector(".close")?.addEventListener("click", () => box.close());
  box.addEventListener("close", focusBoard);
}
whenChosen("chooser", openFile);
whenChosen("picture", openFile);
whenChosen("recording", async (files) => (recording = await readOne(files)));

document.addEventListener("drop", (event) => {
  event.preventDefault();
  // The loader would copy every file, of any size, into the game.
  event.stopPropagation();
  if (event.dataTransfer?.files.length) openFile(event.dataTransfer.files);
  else openCode(event.dataTransfer?.getData("text") ?? "");
});
// The loader would take what is pasted into any field.
document.addEventListener("paste", (event) => {
  if (event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement) event.stopPropagation();
});
