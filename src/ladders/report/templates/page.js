"use strict";

document.querySelector("nav details").open = matchMedia("(min-width: 72rem)").matches;

// Paper cannot be unfolded, so folds open for printing and close again afterwards.
addEventListener("beforeprint", () => {
  const folds = [...document.querySelectorAll("main details:not([open])")];
  const setOpen = (open) => folds.forEach((fold) => (fold.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});

// On a phone, a tap shows a figure at twice the screen's width, to be scrolled.
for (const image of document.querySelectorAll("main img")) {
  const button = Object.assign(document.createElement("button"), { className: "figure" });
  button.title = "Enlarge or shrink";
  image.replaceWith(button);
  button.append(image);
  button.addEventListener("click", () => button.classList.toggle("enlarged"));
}

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const way = header.ariaSort === "ascending" ? -1 : 1;
  const text = (row) => row.cells[header.cellIndex].textContent;
  const number = (row) => parseFloat(row.cells[header.cellIndex].dataset.value);
  const order = header.classList.contains("right")
    ? (a, b) => isNaN(number(a)) - isNaN(number(b)) || way * (number(a) - number(b))
    : (a, b) => way * text(a).localeCompare(text(b), undefined, { numeric: true });
  body.append(...[...body.rows].sort(order));
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = way > 0 ? "ascending" : "descending";
}

for (const header of document.querySelectorAll(".sortable th")) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  header.append(button);
  header.addEventListener("click", () => sortBy(header));
}
