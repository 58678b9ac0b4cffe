// The worker that holds the Life board, and the frames that it sends back.
import { $, complain, say, showControls } from "./controls.js";
import { Remote } from "./remote.js";
import { recall, store } from "./storage.js";

const board = $("board");
const note = $("note");
const dark = matchMedia("(prefers-color-scheme: dark)");
const life = new Remote((error) => {
  hasFailed = true;
  $("failure").textContent = error.message;
  document.body.classList.add("failed");
});
let hasFailed = false;
/** Whether a call has been made since the last frame was asked for. */
let hasChanged = true;
let shown = {};

export function call(...message) {
  if (hasFailed) return Promise.reject(new Error($("failure").textContent));
  hasChanged = true;
  return life.call(...message);
}

/** Makes a call that leaves the note as it is, unless it fails. */
export const send = (...message) => call(...message).catch((error) => complain(note, error));

/** Shows the message that `work` gives, or its error, in the note. */
export async function report(work) {
  try {
    say(note, await work());
  } catch (error) {
    complain(note, error);
  }
}

export const command = (...message) => report(() => call(...message));

function show(frame) {
  if (frame.picture.length) {
    const image = new ImageData(frame.picture, frame.width);
    if (board.width !== image.width) board.width = image.width;
    if (board.height !== image.height) board.height = image.height;
    board.getContext("2d").putImageData(image, 0, 0);
  }
  if (frame.board !== undefined) $("unkept-board").hidden = frame.board !== "" && store("board", frame.board);
  if (frame.settings !== shown.settings) store("settings", frame.settings);
  board.dispatchEvent(new CustomEvent("frame", { detail: frame.revision }));
  const controls = JSON.parse(frame.controls);
  // A frame from before the last call must not put back the control that the visitor has just changed.
  if (hasChanged) delete controls[document.activeElement.id];
  showControls(controls);
  shown = frame;
}

async function animate() {
  const isRunning = shown.isRunning && !$("life").hidden;
  if (hasChanged || isRunning) {
    hasChanged = false;
    if (isRunning) life.call("slice").catch((error) => complain(note, error));
    await life.call("frame").then(show, (error) => complain(note, error));
  }
  if (!hasFailed) requestAnimationFrame(animate);
}

function resize() {
  const { clientWidth, clientHeight } = $("screen");
  if (clientWidth) send("set_screen", clientWidth, clientHeight, dark.matches);
}
new ResizeObserver(resize).observe($("screen"));
dark.onchange = resize;

resize();
send("restore", recall("board"), recall("settings"));
animate();
