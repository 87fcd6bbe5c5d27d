// What leaves the page: copied links, downloads, and copies of the page.
import { element, isTouch, setting, write } from "./elements.js";
import { listeners, news, sources } from "./exchange.js";
import { askForCode } from "./receiving.js";

/** A text box takes seconds to lay out megabytes, so it shows only the start. Copying takes it all. */
const MOST_CHARACTERS_SHOWN = 20_000;

/** @typedef {"receive" | "choose_picture" | {copy?: string, copy_quietly?: string, file?: {name: string, text: string}, page?: {name: string, title: string, code: string}}} SystemRequest */

// The page before any script has changed it.
const originalPage = document.documentElement.outerHTML;
const isInFrame = window.top !== window;

const sendBox = /** @type {HTMLDialogElement} */ (element("send-box"));
const sendText = /** @type {HTMLTextAreaElement} */ (element("send-text"));
let textToSend = "";

/** @type {(text: string) => void} */
const tell = (text) => write(element("send-title"), text);

/** @type {() => boolean} */
const canShare = () => navigator.canShare?.({ text: textToSend }) ?? false;

/** @type {(title: string) => void} */
const showSendBox = (title) => {
  tell(title);
  sendText.value = textToSend.slice(0, MOST_CHARACTERS_SHOWN);
  element("send-share").hidden = !canShare();
  sendBox.showModal();
};

/** @type {(name: string, text: string) => void} */
const saveFile = (name, text) => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // A page is never told whether its download began.
  if (!isInFrame) return void news.push(`Look for ${name} in your browser's downloads.`);
  textToSend = text;
  showSendBox(`This site may block downloads. If ${name} did not arrive, copy this text and paste it into a file with that name.`);
};

/** @type {(text: string) => Promise<void>} */
const copy = async (text) => {
  textToSend = text;
  try {
    await navigator.clipboard.writeText(text);
    if (isTouch() && canShare()) showSendBox("Copied. Paste it in a message, or choose Share.");
    else news.push("Copied. Paste it in a message.");
  } catch {
    showSendBox("Choose Copy, then paste it in a message.");
  }
};

/** @type {(text: string) => Promise<void>} */
const copyQuietly = async (text) => {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    /** @type {(event: ClipboardEvent) => void} */
    const offer = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", offer);
    document.execCommand("copy");
    removeEventListener("copy", offer);
  }
};

/**
 * Downloads a copy of the page with the game and the code inside it.
 * @type {(name: string, title: string, code: string) => Promise<void>}
 */
const savePage = async (name, title, code) => {
  const response = await fetch(setting(document, "game").content);
  if (!response.ok) throw new Error(`the server answers ${response.status}`);
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  const page = new DOMParser().parseFromString(`<!doctype html>${originalPage}`, "text/html");
  page.title = title;
  setting(page, "game").content = String(reader.result);
  setting(page, "code").content = code;
  saveFile(name, `<!doctype html>\n${page.documentElement.outerHTML}`);
};

listeners["system-request"] = (text) => {
  /** @type {SystemRequest} */
  const request = JSON.parse(text);
  if (request === "receive") return askForCode();
  if (request === "choose_picture") return element("picture").click();
  if (request.copy) copy(request.copy);
  if (request.copy_quietly) copyQuietly(request.copy_quietly);
  if (request.file) saveFile(request.file.name, request.file.text);
  if (request.page) {
    savePage(request.page.name, request.page.title, request.page.code).catch(({ message }) => news.push(`The page cannot be saved: ${message}.`));
  }
};

// The address that links begin with. Without one the game shares plain codes: a friend cannot open
// a file on this machine, and a frame's own address is seldom meant for visitors.
sources.site = () => {
  const ownAddress = isInFrame ? new URLSearchParams(location.search).get("site") : location.href;
  const address = setting(document, "site").content || ownAddress || "";
  return /^https?:\/\//.test(address) ? address : undefined;
};

sendBox.addEventListener("copy", (event) => {
  event.clipboardData?.setData("text/plain", textToSend);
  event.preventDefault();
});
element("send-copy").addEventListener("click", () => {
  sendText.focus();
  sendText.select();
  // This older call also works over plain http and in a frame, where navigator.clipboard does not.
  tell(document.execCommand("copy") ? "Copied. Now paste it." : "The browser did not copy it. Select the text and copy it yourself.");
});
element("send-share").addEventListener("click", () => {
  navigator.share({ text: textToSend }).then(
    () => sendBox.close(),
    () => tell("It was not shared. You can choose Copy instead."),
  );
});
