// Passes the game's events to a Four, and asks a worker for the computer's moves.
import { Four, levels } from "./playground.js";
import { $, Remote, on, report, seed } from "./glue.js";

const [thinker, columns] = [new Remote(), $("columns")];
const think = (level) => thinker.call("choose", game.saved(), level, seed());
let game;
let changes = 0;

/** Makes a change, shows it, and lets the computer reply. It ends any thought in hand. */
async function change(work) {
  const mine = ++changes;
  thinker.stop();
  work();
  const focus = [...columns.children].indexOf(document.activeElement);
  [$("headline").innerHTML, columns.innerHTML] = [game.headline(), game.columns()];
  columns.children[focus]?.focus();
  [$("back").disabled, $("again").disabled] = [!game.can_undo(), !game.can_redo()];
  $("hint").disabled = game.is_over() || game.awaits_computer();
  if (!game.awaits_computer()) return;
  [$("advice").textContent, $("advice").className] = ["Thinking…", "note"];
  const [column] = await Promise.all([think($("level").value), new Promise((slid) => setTimeout(slid, 600))]);
  if (mine !== changes) return;
  await change(() => game.play(column));
  return `The computer played column ${column + 1}.`;
}

function start() {
  if (![...$("settings").querySelectorAll("input")].every((input) => input.reportValidity())) return;
  const next = new Four(+$("rows").value, +$("width").value, +$("length").value, $("both").value, $("full").value, $("computer").value);
  columns.style.setProperty("--rows", $("rows").value);
  columns.style.setProperty("--columns", $("width").value);
  return change(() => { game?.free(); game = next; });
}

columns.onclick = (e) => {
  const button = e.target.closest("button");
  if (button && !game.is_over() && !game.awaits_computer()) report($("advice"), () => change(() => game.play(+button.value)));
};
on("new", "click", start);
on("back", "click", () => change(() => game.undo()));
on("again", "click", () => change(() => game.redo()));
on("hint", "click", async () => {
  thinker.stop();
  const column = await think(levels().at(-1));
  columns.children[column].classList.add("hinted");
  return `Try column ${column + 1}.`;
});
$("settings").onchange = (e) => e.target === $("level") || report($("advice"), start);
document.addEventListener("keydown", (e) => {
  if ($("four").hidden || e.target.closest("#settings") || e.ctrlKey || e.metaKey || e.altKey) return;
  const beside = { ArrowLeft: "previousSibling", ArrowRight: "nextSibling" }[e.key];
  if (beside && !e.target.closest("nav")) (columns.contains(e.target) ? e.target[beside] : columns.firstChild)?.focus();
  (columns.children[e.key - 1] ?? $({ z: "back", y: "again", h: "hint" }[e.key]))?.click();
});

$("level").append(...levels().map((name, i) => new Option(name[0].toUpperCase() + name.slice(1), name, false, i === 1)));
report($("advice"), start);
