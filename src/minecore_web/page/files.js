// Files and the clipboard. Only bytes and bare names cross to the presenter, never a path.

import { h } from "./dom.js";

/** @import { Send } from "./scene.js" */

// In bytes. The bridge holds the same limit, but would learn of the size only at the end.
const LARGEST_FILE = 32 * 2 ** 20;
const PIECE = 3 * 2 ** 17;

export class Files {
  chooser = /** @type {HTMLInputElement} */ (h("input", { type: "file", hidden: true }));
  /** One upload at a time, so that their pieces do not mix. */
  #uploading = Promise.resolve();

  /**
   * @param {HTMLElement} root where files may be dropped
   * @param {Send} send
   * @param {(problem: string) => void} complain
   */
  constructor(root, send, complain) {
    this.send = send;
    this.complain = complain;
    this.chooser.addEventListener("change", () => {
      this.#open(this.chooser.files?.[0]);
      this.chooser.value = "";
    });
    root.addEventListener("dragover", (event) => {
      event.preventDefault();
      event.stopPropagation();
      root.classList.add("dropping");
    });
    root.addEventListener("dragleave", () => root.classList.remove("dropping"));
    root.addEventListener("drop", (event) => {
      event.preventDefault();
      event.stopPropagation();
      root.classList.remove("dropping");
      if (event.dataTransfer?.files.length) this.#open(event.dataTransfer.files[0]);
      else this.paste(event.dataTransfer);
    });
  }

  /** Send the text and the file that were pasted, for the presenter to choose between. */
  paste(/** @type {DataTransfer?} */ data) {
    const text = data?.getData("text/plain");
    const offered = [...(text ? [new Blob([text])] : []), ...[...(data?.files ?? [])].slice(0, 1)];
    if (offered.length) this.#upload(offered, "paste");
    else this.send("run", "paste", "");
  }

  /** Where the browser keeps the clipboard to itself, the presenter asks for the text. */
  async pasteFromClipboard() {
    try {
      const [item] = await navigator.clipboard.read();
      const types = ["text/plain", "image/png"].filter((type) => item.types.includes(type));
      const offered = await Promise.all(types.map((type) => item.getType(type)));
      if (offered.length) return this.#upload(offered, "paste");
    } catch {
      // The user said no, or the page came over the network.
    }
    this.send("run", "paste", null);
  }

  async copy(/** @type {string} */ text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      prompt("This browser keeps the page from the clipboard. Copy it from here:", text);
    }
  }

  download(/** @type {{ name: string, data: string }} */ { name, data }) {
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  #open(/** @type {File | undefined} */ file) {
    if (file) this.#upload([file], "open", file.name);
  }

  /** @type {(blobs: Blob[], ...call: string[]) => void} Send the blobs, and then the call. */
  #upload(blobs, ...call) {
    if (blobs.some((blob) => blob.size > LARGEST_FILE)) {
      return this.complain("That is too large: a file has at most 32 MB.");
    }
    const work = async () => {
      for (const [part, blob] of blobs.entries()) {
        for (let offset = 0; offset === 0 || offset < blob.size; offset += PIECE) {
          this.send("upload", part, offset, await base64(blob.slice(offset, offset + PIECE)));
        }
      }
      this.send(...call);
    };
    this.#uploading = this.#uploading.then(work).catch(() => this.complain("That cannot be read."));
  }
}

async function base64(/** @type {Blob} */ blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
