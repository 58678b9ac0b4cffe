// Switches between the two views, and sends each key to the one that is shown.
import { $, isTextField } from "./controls.js";
import { recall, store } from "./storage.js";

/** For each view's id: `focus()`, `undo()`, `redo()`, `hasKey(key)` and `pressKey(event)`. */
export const views = {};
export let shownView;

export function showView(id) {
  shownView = id;
  store("view", id);
  for (const button of document.querySelectorAll("nav button")) {
    button.ariaPressed = button.value === id;
    $(button.value).hidden = button.value !== id;
  }
}

for (const button of document.querySelectorAll("nav button")) {
  button.onclick = () => {
    showView(button.value);
    views[shownView]?.focus();
  };
}
showView(recall("view") === "four" ? "four" : "life");

// A control that was clicked keeps the focus, but its user still expects the keys to work the board.
let wasFocusClicked = false;
addEventListener("pointerdown", () => (wasFocusClicked = true), true);

/** Whether a control that was reached by keyboard needs this key to be worked. */
function needsKey(control, key) {
  if (wasFocusClicked || !control.closest("aside, nav")) return false;
  if (key === "Enter" || key === " ") return true;
  if (control.matches("select")) return key === "ArrowUp" || key === "ArrowDown";
  return control.matches("input") && key.startsWith("Arrow");
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const view = views[shownView];
  if (key === "Tab") wasFocusClicked = false;
  if (!view || event.altKey || isTextField(target)) return;
  if (event.ctrlKey || event.metaKey) {
    const action = { z: event.shiftKey ? view.redo : view.undo, y: view.redo }[key.toLowerCase()];
    if (action) event.preventDefault();
    action?.();
  } else if (view.hasKey(key) && !needsKey(target, key)) {
    event.preventDefault();
    view.pressKey(event);
  }
});
