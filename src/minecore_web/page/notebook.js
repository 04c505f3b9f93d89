// The page in a notebook, as an anywidget module. It lives in a shadow root, so that no style
// crosses between it and the notebook.

/**
 * @typedef {object} Model
 * @property {(name: "_sources") => Record<string, string>} get
 * @property {(content: object) => void} send
 * @property {(event: string, listener: (content: any) => void) => void} on
 * @property {(event: string, listener: (content: any) => void) => void} off
 */

const RELATIVE_IMPORT = /(?<= from ")\.\/([\w-]+\.js)(?=";)/g;

/**
 * There is no server to import the page's modules from, so each becomes a blob.
 * @param {Record<string, string>} sources
 * @returns {Promise<typeof import("./app.js")>}
 */
async function importApp(sources) {
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {(name: string) => string} */
  const addressOf = (name) => {
    if (!addresses[name]) {
      const source = sources[name].replace(RELATIVE_IMPORT, (_, other) => addressOf(other));
      addresses[name] = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    }
    return addresses[name];
  };
  try {
    return await import(addressOf("app.js"));
  } finally {
    Object.values(addresses).forEach(URL.revokeObjectURL);
  }
}

/** Whether JupyterLab's theme is a dark one. Other notebooks leave it to the system. */
function isDark() {
  const { jpThemeLight } = document.body.dataset;
  return jpThemeLight ? jpThemeLight === "false" : undefined;
}

/** @param {{ model: Model, el: HTMLElement }} widget */
async function render({ model, el }) {
  const sources = model.get("_sources");
  const { App } = await importApp(sources);

  const [host, root] = [document.createElement("div"), document.createElement("section")];
  const style = document.createElement("style");
  const sheets = ["themes", "layout", "controls", "board", "lists"];
  style.textContent = sheets.map((name) => sources[`${name}.css`]).join("\n");
  root.className = "minecore embedded";
  // JupyterLab takes keys before they get here, unless they are typed within this attribute.
  const shareKeys = (/** @type {KeyboardEvent} */ { key, shiftKey, ctrlKey, metaKey, altKey }) => {
    const runsCell = key === "Enter" && (shiftKey || ctrlKey || metaKey || altKey);
    const saves = key === "s" && (ctrlKey || metaKey);
    host.toggleAttribute("data-lm-suppress-shortcuts", !runsCell && !saves);
  };
  addEventListener("keydown", shareKeys, { capture: true });
  host.attachShadow({ mode: "open" }).append(style, root);
  el.append(host);

  // Every display of a widget shares its channel, so each has a name of its own.
  const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const app = new App(root, {
    standalone: false,
    send: (...call) => model.send({ page, call }),
    isDark,
  });
  /** @param {{ page: string | null, message: import("./scene.js").Message }} content */
  const listener = (content) => {
    if ((content.page ?? page) === page) app.receive(content.message);
  };
  model.on("msg:custom", listener);
  app.join();
  const themeWatch = new MutationObserver(() => app.join());
  themeWatch.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });

  return () => {
    themeWatch.disconnect();
    removeEventListener("keydown", shareKeys, { capture: true });
    model.off("msg:custom", listener);
    model.send({ page, call: ["leave"] });
    app.close();
  };
}

export default { render };
