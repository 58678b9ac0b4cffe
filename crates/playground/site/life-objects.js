// Find objects, which runs in a worker of its own so that it can be stopped.
import { $ } from "./controls.js";
import { call, report } from "./life-worker.js";
import { Remote } from "./remote.js";

const counter = new Remote();
const button = $("census");

function forget() {
  counter.stop();
  button.textContent = "Find objects";
  $("objects-summary").textContent = "";
  $("objects").replaceChildren();
}

function toItem({ count, name, code, picture }) {
  const item = $("object").content.cloneNode(true);
  item.querySelector("svg").setAttribute("viewBox", picture.view_box);
  item.querySelector("path").setAttribute("d", picture.path);
  item.querySelector("b").textContent = `${count.toLocaleString("en")} × ${name}`;
  item.querySelector("code").textContent = code;
  return item;
}

/** The revision of the board that the list is about. */
let listed = 0;
$("board").addEventListener("frame", ({ detail: revision }) => {
  if (revision > listed) {
    listed = revision;
    forget();
  }
});

button.onclick = () => report(async () => {
  const wasLooking = counter.busy;
  forget();
  if (wasLooking) return null;
  const [revision, rle] = await Promise.all([call("revision"), call("board_for_census")]);
  listed = revision;
  button.textContent = "Stop looking";
  const found = await counter.call("census", rle).finally(() => (button.textContent = "Find objects"));
  const { summary, rows } = JSON.parse(found);
  $("objects-summary").textContent = summary;
  $("objects").replaceChildren(...rows.map(toItem));
  $("objects-summary").parentElement.scrollIntoView({ block: "nearest" });
  return null;
});
