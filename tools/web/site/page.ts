// The parts of the page that both modes use: elements, messages and files.

/** Larger than any scene file that the engine reads, and than the snapshot of any world that a page can step. */
const MAX_FILE_MIB = 256;
const NOTICE_MILLISECONDS = 4000;

export function element(selector: string): HTMLElement;
export function element<T extends Element>(selector: string, type: new () => T): T;
export function element(selector: string, type: new () => Element = HTMLElement): Element {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(action: string): HTMLButtonElement {
  return element(`[data-action="${action}"]`, HTMLButtonElement);
}

/** Shows which of the buttons whose action is `verb:argument` are pressed. */
export function markChosen(verb: string, isChosen: (argument: string) => boolean): void {
  for (const each of document.querySelectorAll<HTMLElement>(`[data-action^="${verb}:"]`)) {
    each.ariaPressed = String(isChosen(each.dataset.action?.slice(verb.length + 1) ?? ""));
  }
}

/** Shows what a small screen has no room for all the time, or puts it away again. */
export function toggleDrawer(name: string): void {
  const { dataset } = document.body;
  dataset.drawer = dataset.drawer === name ? "" : name;
  markChosen("drawer", (each) => each === dataset.drawer);
}

export function closeDrawer(): void {
  toggleDrawer("");
}

/** Shows a warning for as long as it is true. An empty one is hidden. */
export function showStatus(warning: string): void {
  if (element("#status").textContent !== warning) element("#status").textContent = warning;
}

interface NoticeOptions {
  error?: boolean;
  /** A button beside the message. */
  offer?: { label: string; accept: () => void };
}

let noticeTimer: number | undefined;

/** Shows a message. An error stays until it is dismissed, or something else has gone well. */
export function notify(message: string, { error = false, offer }: NoticeOptions = {}): void {
  const notice = element("#notice");
  element("#notice p").textContent = message;
  Object.assign(element("#offer"), { hidden: !offer, textContent: offer?.label, onclick: offer?.accept });
  Object.assign(element("#dismiss"), { hidden: !error, onclick: clearNotice });
  notice.classList.toggle("error", error);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  // A small screen needs the room to show an error.
  if (error) closeDrawer();
  else noticeTimer = window.setTimeout(clearNotice, NOTICE_MILLISECONDS);
}

export function clearNotice(): void {
  element("#notice").hidden = true;
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  create("a", { href, download: name }).click();
  // The download reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `open` with each file that is chosen or dropped on the page. */
export function onFile(open: (bytes: Uint8Array, name: string) => Promise<void>): void {
  const read = (file: File | undefined) => {
    if (!file) return;
    const refuse = (why: string) => notify(`Cannot open ${file.name}. ${why}`, { error: true });
    const unreadable = () => refuse("The browser cannot read it. Check that it is a file, and is still there.");
    if (file.size > MAX_FILE_MIB << 20) refuse(`It is larger than ${MAX_FILE_MIB} MiB. Choose a smaller one.`);
    else file.arrayBuffer().then((buffer) => open(new Uint8Array(buffer), file.name), unreadable);
  };
  const chooser = element("#file", HTMLInputElement);
  chooser.addEventListener("change", () => {
    read(chooser.files?.[0]);
    // So that choosing the same file again is a change.
    chooser.value = "";
  });

  const highlight = (on: boolean) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    highlight(false);
    read(event.dataTransfer?.files[0]);
  });
}
