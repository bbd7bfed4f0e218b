// The parts of the page that both modes use: elements, messages and files.

/** Larger than any scene file that the engine reads, and than the snapshot of any world that a page can step. */
const MAX_FILE_MIB = 256;
const NOTICE_MILLISECONDS = 6000;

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

let noticeTimer: number | undefined;

/** Shows a message. An error stays until it is dismissed or replaced. */
export function notify(message: string, { error = false, undo = false } = {}): void {
  const notice = element("#notice");
  const hide = () => (notice.hidden = true);
  element("#notice p").textContent = message;
  element("#notice [data-action=undo]").hidden = !undo;
  notice.classList.toggle("error", error);
  notice.hidden = false;
  element("#dismiss").onclick = hide;
  clearTimeout(noticeTimer);
  if (!error) noticeTimer = window.setTimeout(hide, NOTICE_MILLISECONDS);
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  create("a", { href, download: name }).click();
  // The download reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `open` with each file that is chosen or dropped on the page. */
export function onFile(open: (bytes: Uint8Array, name: string) => void): void {
  const read = (file: File | undefined) => {
    if (!file) return;
    const refuse = (cause: unknown) => notify(`Cannot open ${file.name}: ${String(cause)}`, { error: true });
    if (file.size > MAX_FILE_MIB << 20) refuse(`it is larger than ${MAX_FILE_MIB} MiB`);
    else file.arrayBuffer().then((buffer) => open(new Uint8Array(buffer), file.name), refuse);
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
