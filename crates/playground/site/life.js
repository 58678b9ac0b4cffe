// Passes the Life view's events to its worker, and shows the frames that come back.
import { classics } from "./playground.js";
import { $, Remote, on, report, seed } from "./glue.js";

const [LARGEST_FILE, LONGEST_LINK] = [64 << 20, 8000];
const [life, counter, board] = [new Remote(), new Remote(), $("board")];
const boardNote = $("life").querySelector(".note");
const dark = matchMedia("(prefers-color-scheme: dark)");
let [changed, shown] = [true, {}];

function call(...message) {
  changed = true;
  return life.call(...message);
}
const fail = (error) => report(boardNote, () => Promise.reject(error));
const send = (...message) => void call(...message).catch(fail);

async function frame() {
  if (!$("life").hidden && (changed || shown.running)) {
    changed = false;
    if (shown.running) life.call("slice").catch(fail);
    await life.call("frame").then(show, fail);
  }
  requestAnimationFrame(frame);
}

function show(next) {
  if (next.picture.length) {
    const image = new ImageData(next.picture, next.width);
    if (board.width !== image.width || board.height !== image.height) [board.width, board.height] = [image.width, image.height];
    board.getContext("2d").putImageData(image, 0, 0);
  }
  for (const id of ["generation", "population"]) $(id).textContent = BigInt(next[id]).toLocaleString("en");
  $("rate").textContent = next.rate.toLocaleString("en", { notation: "compact" });
  for (const id of ["rule", "shape", "size"]) if (next[id] !== shown[id]) $(id).value = next[id];
  if (next.stamp !== shown.stamp) $("preview").textContent = next.stamp.replaceAll(".", " ").replaceAll("#", "■");
  if (next.running !== shown.running) $("toggle").textContent = next.running ? "Pause" : "Play";
  $("undo").disabled = !next.undoable;
  $("side").parentElement.hidden = next.shape === "plane";
  shown = next;
}

function resize() {
  const { clientWidth, clientHeight } = $("screen");
  if (clientWidth) send("set_screen", clientWidth, clientHeight, dark.matches);
}
new ResizeObserver(resize).observe($("screen"));
dark.onchange = resize;

const at = (e) => [e.pointerId, Math.floor(e.offsetX), Math.floor(e.offsetY)];
board.onpointerdown = (e) => { board.setPointerCapture(e.pointerId); send("press", ...at(e), e.button); };
board.onpointermove = (e) => send("point", ...at(e));
board.onpointerup = (e) => send("release", ...at(e));
board.onpointerleave = board.onpointercancel = (e) => send("leave", e.pointerId);
board.oncontextmenu = () => false;
let wheel = 0;
board.addEventListener("wheel", (e) => {
  e.preventDefault();
  wheel -= e.deltaY * (e.deltaMode ? 40 : e.ctrlKey ? 3 : 1);
  if (Math.abs(wheel) < 80) return;
  send("wheel", e.offsetX, e.offsetY, Math.sign(wheel));
  wheel = 0;
}, { passive: false });
board.onkeydown = (e) => {
  if (e.altKey || ((e.ctrlKey || e.metaKey) && e.key !== "z")) return;
  if (/^(Arrow| )/.test(e.key)) e.preventDefault();
  send("key", e.key, e.shiftKey);
};

for (const id of ["toggle", "step", "undo", "fit", "clear", "turn", "flip"]) on(id, "click", () => call(id));
on("in", "click", () => call("zoom", 1));
on("out", "click", () => call("zoom", -1));
on("soup", "click", () => call("soup", seed()));
on("rule", "change", ({ value }) => call("set_rule", value));
for (const id of ["shape", "side"]) on(id, "change", () => {
  shown.shape = null; // so that a refused shape is put back
  return call("set_shape", $("shape").value, +$("side").value);
});
function setControls() {
  const tool = document.querySelector("[name=tool]:checked").value;
  $("stamps").hidden = tool !== "stamp";
  $("stride").value = (2 ** $("speed").value).toLocaleString("en");
  send("set_tool", tool, $("classic").value);
  send("set_speed", +$("speed").value);
}
$("classic").append(...classics().map((name) => new Option(name)));
boardNote.parentElement.oninput = boardNote.parentElement.onchange = setControls;

async function open(blob) {
  if (blob.size > LARGEST_FILE) throw new Error(`the file is too large: the limit here is ${LARGEST_FILE >> 20} MiB`);
  return `Loaded ${(await call("open", new Uint8Array(await blob.arrayBuffer()))) ?? "the pattern"}.`;
}
const load = (blob) => report($("file-note"), () => open(blob));
function receive(e, data) {
  if ($("life").hidden || (!data.files.length && e.target.matches?.("input, textarea"))) return;
  e.preventDefault();
  load(data.files[0] ?? new Blob([data.getData("text")]));
}
document.onpaste = (e) => receive(e, e.clipboardData);
document.ondrop = (e) => receive(e, e.dataTransfer);
document.ondragover = () => $("life").hidden;
on("load", "click", () => open(new Blob([$("text").value])));
on("browse", "click", () => $("file").click());
on("file", "change", (input) => open(input.files[0]).finally(() => (input.value = "")));
on("save", "click", async () => {
  const href = URL.createObjectURL(new Blob([await call("rle")]));
  Object.assign(document.createElement("a"), { href, download: "pattern.rle" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
});
on("share", "click", async () => {
  const link = new URL(`#${new URLSearchParams({ rle: await call("rle") })}`, location).href;
  if (link.length > LONGEST_LINK) throw new Error("the pattern is too large for a link; save it as RLE");
  history.replaceState(null, "", link);
  const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  return copied ? "The link is copied." : "The link is in the address bar.";
});
on("census", "click", async (button) => {
  button.textContent = "Find objects";
  if (counter.busy) return counter.stop();
  const rle = await call("rle");
  button.textContent = "Stop looking";
  return counter.call("census", rle).finally(() => (button.textContent = "Find objects"));
});

function follow() {
  const rle = new URLSearchParams(location.hash.slice(1)).get("rle");
  return rle && load(new Blob([rle]));
}
onhashchange = follow;
resize();
setControls();
follow() || send("welcome");
frame();
