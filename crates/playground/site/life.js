// Passes the Life view's pointers, keys and controls to its worker.
import { $, say, seed } from "./controls.js";
import { command, send } from "./life-worker.js";
import { example_menu, is_life_key } from "./module.js";
import { views } from "./views.js";

const board = $("board");
const focus = () => board.focus({ preventScroll: true });

const at = (event) => [event.pointerId, Math.floor(event.offsetX), Math.floor(event.offsetY)];
board.onpointerdown = (event) => {
  board.setPointerCapture(event.pointerId);
  say($("note"), "");
  send("press", ...at(event), event.button);
};
board.onpointermove = (event) => send("point", ...at(event));
board.onpointerup = (event) => send("release", ...at(event));
board.onpointerleave = board.onpointercancel = (event) => send("leave", event.pointerId);
board.oncontextmenu = () => false;

/** How far the wheel has turned, in pixels, since it last changed the zoom. */
let scrolled = 0;
function turnWheel(event) {
  event.preventDefault();
  // Some wheels count in lines, and a pinch on a touchpad comes as small turns with Ctrl.
  scrolled -= event.deltaY * (event.deltaMode ? 40 : event.ctrlKey ? 3 : 1);
  if (Math.abs(scrolled) < 80) return;
  send("wheel", event.offsetX, event.offsetY, Math.sign(scrolled));
  scrolled = 0;
}
board.addEventListener("wheel", turnWheel, { passive: false });

views.life = {
  focus,
  undo: () => command("undo"),
  redo: () => command("redo"),
  hasKey: is_life_key,
  pressKey(event) {
    focus();
    command("key", event.key, event.shiftKey);
  },
};

for (const id of ["undo", "redo", "clear"]) $(id).onclick = () => command(id);
// Clicking away from the rule field submits it, so these must not clear the note about that rule.
for (const id of ["toggle", "step", "fit", "turn", "flip"]) $(id).onclick = () => send(id);
$("in").onclick = () => send("zoom", 1);
$("out").onclick = () => send("zoom", -1);
$("soup").onclick = () => command("soup", seed());
$("speed").oninput = ({ target }) => send("set_speed", Number(target.value));
$("tools").onchange = ({ target }) => send("set_tool", target.value);
$("classic").onchange = ({ target }) => command("set_stamp", target.value);
$("state").onchange = ({ target }) => command("set_state", Number(target.value));
$("rule").onchange = ({ target }) => command("set_rule", target.value);
$("shape").onchange = ({ target }) => command("set_shape", target.value);
$("side").onchange = ({ target }) => command("set_side", Number(target.value));

$("example-menu").innerHTML = example_menu();
$("example-menu").onclick = ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  $("example-menu").hidePopover();
  focus();
  command("run_example", Number(button.value));
};
