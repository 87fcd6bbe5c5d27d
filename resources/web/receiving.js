// Things that come to the page and leave it: links, pasted codes, files, and copies of the page.
import { element, giveKeys, write } from "./elements.js";
import { listeners, news, sources } from "./exchange.js";

const FILE_MEBIBYTES = 16;

/** @typedef {{name: string, bytes: Uint8Array}} Arrival */
/** @typedef {"receive" | {copy?: string, file?: {name: string, text: string}, page?: {name: string, code: string}}} Errand */

// As it was written, before any script has changed it.
const pristinePage = document.documentElement.outerHTML;

/** @type {(page: Document, name: string) => HTMLMetaElement} */
export const setting = (page, name) => /** @type {HTMLMetaElement} */ (page.querySelector(`meta[name="${name}"]`));

const letterbox = /** @type {HTMLDialogElement} */ (element("letterbox"));
const letter = /** @type {HTMLTextAreaElement} */ (element("letter"));

/** @type {Arrival[]} */
const arrivals = [];
/** @type {Arrival | undefined} */
let recording;

/** @type {(text: string) => void} */
const arrive = (text) => {
  if (text) arrivals.push({ name: "", bytes: new TextEncoder().encode(text) });
};

/** @type {(text: string) => void} */
const tellVerdict = (text) => {
  write(element("verdict"), text);
  element("verdict").scrollIntoView({ block: "nearest" });
};

/** @type {(files: FileList | null | undefined) => Promise<Arrival | undefined>} */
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

/** @type {(files: FileList | null | undefined) => Promise<void>} */
const openFile = async (files) => {
  const file = await readOne(files);
  if (file?.name.endsWith(".json")) recording = file;
  if (file) arrivals.push(file);
  letterbox.close();
};

/** @type {(id: string, take: (files: FileList | null) => void) => void} */
const whenChosen = (id, take) => {
  const chooser = /** @type {HTMLInputElement} */ (element(id));
  chooser.addEventListener("change", () => {
    take(chooser.files);
    // Or choosing the same file again would be no change.
    chooser.value = "";
  });
};

/** @type {(title: string, text: string) => void} */
const showLetterbox = (title, text) => {
  write(element("letter-title"), title);
  element("letter-ways").hidden = text !== "";
  letter.value = text;
  letterbox.showModal();
  letter.select();
};

/** @type {() => void} */
const askForCode = () => showLetterbox("Paste a link or a code, or choose a file", "");

/** @type {(name: string, text: string) => void} */
const saveFile = (name, text) => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  news.push(`Downloading ${name}.`);
};

/** @type {(text: string) => Promise<void>} */
const copy = async (text) => {
  try {
    await navigator.clipboard.writeText(text);
    news.push("Copied. Paste it in a message.");
  } catch {
    showLetterbox("Copy this, and paste it in a message", text);
  }
};

/**
 * The page with the game and the code inside it.
 * @type {(name: string, code: string) => Promise<void>}
 */
const savePage = async (name, code) => {
  const response = await fetch(setting(document, "game").content);
  if (!response.ok) throw new Error(`the server answers ${response.status}`);
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  const page = new DOMParser().parseFromString(`<!doctype html>${pristinePage}`, "text/html");
  setting(page, "game").content = String(reader.result);
  setting(page, "code").content = code;
  saveFile(name, `<!doctype html>\n${page.documentElement.outerHTML}`);
};

listeners.errand = (text) => {
  /** @type {Errand} */
  const errand = JSON.parse(text);
  if (errand === "receive") return askForCode();
  if (errand.copy) copy(errand.copy);
  if (errand.file) saveFile(errand.file.name, errand.file.text);
  if (errand.page) {
    savePage(errand.page.name, errand.page.code).catch(({ message }) => news.push(`The page cannot be saved: ${message}.`));
  }
};
listeners.verdict = (text) => {
  tellVerdict(`${recording?.name} ${text}`);
  recording = undefined;
};
sources.recording = () => recording?.bytes;
sources["arrival-name"] = () => arrivals[0]?.name;
sources.arrival = () => arrivals.shift()?.bytes;
// A friend cannot follow a link to a file on this machine.
sources.site = () => (location.protocol === "file:" ? undefined : location.href);

/** @type {() => string} */
const codeInAddress = () => (/gremlins/i.test(location.hash) ? location.hash.replace(/%(0A|0D|20|3E)/gi, "") : "");
arrive(codeInAddress() || setting(document, "code").content);
addEventListener("hashchange", () => arrive(codeInAddress()));

element("open").addEventListener("click", askForCode);
element("verify").addEventListener("click", () => element("recording").click());
element("choose").addEventListener("click", () => element("chooser").click());
element("letter-close").addEventListener("click", () => letterbox.close());
element("letter-open").addEventListener("click", () => {
  arrive(letter.value);
  letterbox.close();
});
letterbox.addEventListener("close", giveKeys);
whenChosen("chooser", openFile);
whenChosen("recording", async (files) => (recording = await readOne(files)));

document.addEventListener("drop", (event) => {
  event.preventDefault();
  // The loader would copy every file, of any size, into the game.
  event.stopPropagation();
  if (event.dataTransfer?.files.length) openFile(event.dataTransfer.files);
  else arrive(event.dataTransfer?.getData("text") ?? "");
});
// The loader would take what is pasted into any field.
document.addEventListener("paste", (event) => {
  if (event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement) event.stopPropagation();
});
