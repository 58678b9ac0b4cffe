// Patterns that come in and go out: files, the clipboard and links.
import { $, isTextField } from "./controls.js";
import { call, command, report } from "./life-worker.js";
import { showView, shownView } from "./views.js";

const LARGEST_FILE = 64 << 20;

function load(blob) {
  showView("life");
  return report(async () => {
    if (blob.size > LARGEST_FILE) {
      throw new Error(`the file is too large: the limit here is ${LARGEST_FILE >> 20} MiB`);
    }
    return call("open", new Uint8Array(await blob.arrayBuffer()));
  });
}

/** Opens what is pasted or dropped, except for text that is meant for a field or for the game. */
function receive(event, data, element) {
  if (!data.files.length && (isTextField(element) || shownView !== "life")) return;
  event.preventDefault();
  load(data.files[0] ?? new Blob([data.getData("text")]));
}
document.onpaste = (event) => receive(event, event.clipboardData, document.activeElement);
document.ondrop = (event) => receive(event, event.dataTransfer, event.target);
document.ondragover = (event) => event.preventDefault();

$("load").onclick = () => load(new Blob([$("text").value]));
$("browse").onclick = () => $("file").click();
$("file").onchange = async ({ target }) => {
  await load(target.files[0]);
  target.value = "";
};

$("save").onclick = () => report(async () => {
  const [name, text, note] = await call("file");
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return note;
});

$("share").onclick = () => report(async () => {
  $("link").value = new URL(`#${await call("link")}`, location).href;
  $("link-box").showPopover();
  $("link").select();
  const isCopied = await navigator.clipboard?.writeText($("link").value).then(() => true, () => false);
  return isCopied ? "The link is copied." : "Copy the link from the box.";
});

/** Opens a link, and takes it out of the address so that a reload keeps later work. */
function follow() {
  const fragment = location.hash.slice(1);
  if (!fragment) return;
  history.replaceState(null, "", location.pathname + location.search);
  showView("life");
  command("open_link", fragment);
}
onhashchange = follow;
follow();
