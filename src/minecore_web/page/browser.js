// The page in a tab of its own, with a WebSocket to the server.

import { App } from "./app.js";

const RETRY_MILLISECONDS = 1000;

const root = /** @type {HTMLElement} */ (document.querySelector(".minecore"));
const themeColour = /** @type {HTMLMetaElement} */ (document.querySelector("[name=theme-color]"));
/** @type {WebSocket} */
let socket;

const app = new App(root, {
  standalone: true,
  send(...call) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(call));
  },
});

function connect() {
  socket = new WebSocket(new URL("socket", location.href.replace("http", "ws")));
  socket.onopen = () => app.join();
  socket.onmessage = (event) => {
    const theme = root.dataset.theme;
    app.receive(JSON.parse(event.data));
    const title = [app.scene?.title, "Minesweeper"].filter(Boolean).join(" · ");
    if (document.title !== title) document.title = title;
    if (root.dataset.theme !== theme) themeColour.content = getComputedStyle(root).backgroundColor;
  };
  socket.onclose = () => {
    if (app.ended) return;
    app.disconnected();
    setTimeout(connect, RETRY_MILLISECONDS);
  };
}

connect();
