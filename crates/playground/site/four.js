// Passes the game's events to a Four, and asks a worker for moves, hints and reviews.
import { $, complain, seed, showControls } from "./controls.js";
import { Four } from "./module.js";
import { Remote } from "./remote.js";
import { recall, store } from "./storage.js";
import { views } from "./views.js";

/** The computer waits for the last disc to stop, in milliseconds. */
const PAUSE = 600;

const four = new Four();
const thinker = new Remote();
const columns = $("columns");
const think = () => thinker.call("choose", four.game(), four.level_to_think_at(), seed());
const fail = (error) => complain($("advice"), error);
let changes = 0;

function show() {
  showControls(JSON.parse(four.settings()));
  showControls(JSON.parse(four.controls()));
}

/** Makes a change, which ends any thought in hand. Then the computer replies or reviews, if it should. */
async function change(work) {
  const mine = ++changes;
  try {
    work();
  } finally {
    thinker.stop();
    show();
  }
  $("unkept-game").hidden = store("game", four.stored()) || $("back").disabled;
  if (four.awaits_computer()) {
    const [column] = await Promise.all([think(), new Promise((resolve) => setTimeout(resolve, PAUSE))]);
    if (mine === changes) await change(() => four.play(column));
  } else if (four.awaits_review()) {
    four.set_review(await thinker.call("review", four.game()));
    show();
  }
}
const command = (work) => change(work).catch(fail);

function focus() {
  if (!columns.contains(document.activeElement)) columns.children[columns.children.length >> 1].focus();
}

columns.onclick = ({ target }) => {
  const button = target.closest("button");
  if (button && four.awaits_person()) command(() => four.play(Number(button.value)));
};
$("new").onclick = () => {
  command(() => four.start_again());
  focus();
};
$("back").onclick = () => command(() => four.undo());
$("again").onclick = () => command(() => four.redo());
$("hint").onclick = () => {
  thinker.stop();
  think().then((column) => four.set_hint(column)).then(show, fail);
};
$("settings").onchange = ({ target }) => command(() => four.set(target.id, target.value));
$("review").onclick = ({ target }) => {
  if (!target.matches("button")) return;
  four.toggle_blunder(Number(target.value));
  show();
};

views.four = {
  focus,
  undo: () => $("back").click(),
  redo: () => $("again").click(),
  hasKey: (key) => /^([1-9zyh ]|Enter|Arrow.*)$/.test(key),
  pressKey({ key, target }) {
    const column = columns.contains(target) ? target : null;
    const numbered = $(`column-${key}`);
    focus();
    numbered?.focus();
    if (key === "ArrowLeft") column?.previousSibling?.focus();
    if (key === "ArrowRight") column?.nextSibling?.focus();
    const pressed = { Enter: column, " ": column, z: $("back"), y: $("again"), h: $("hint") }[key];
    (numbered ?? pressed)?.click();
  },
};

const stored = recall("game");
command(() => stored && four.restore(stored));
