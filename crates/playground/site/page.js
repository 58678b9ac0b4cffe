import { $ } from "./glue.js";
import "./life.js";
import "./four.js";

function show() {
  const view = document.querySelector("[name=view]:checked").value;
  for (const id of ["life", "four"]) $(id).hidden = id !== view;
}
document.querySelector("nav").onchange = show;
show();
