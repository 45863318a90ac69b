"use strict";

for (const contents of document.querySelectorAll("nav details")) {
  contents.open = matchMedia("(min-width: 72rem)").matches;
}

// Paper cannot be unfolded, so folds open for printing and close again afterwards.
addEventListener("beforeprint", () => {
  const shut = [...document.querySelectorAll("main details:not([open])")];
  const setOpen = (open) => shut.forEach((fold) => (fold.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});

// On a phone, a tap shows a figure at twice the screen's width, to be scrolled. The style says so.
for (const image of document.querySelectorAll("main img")) {
  const button = Object.assign(document.createElement("button"), { className: "figure" });
  button.title = "Enlarge or shrink";
  image.replaceWith(button);
  button.append(image);
  button.addEventListener("click", () => button.classList.toggle("enlarged"));
}

// A table that is wider than the screen says that it scrolls.
for (const table of document.querySelectorAll("main table")) {
  const scroller = Object.assign(document.createElement("div"), { className: "scroller" });
  table.replaceWith(scroller);
  scroller.append(table);
  const mark = () => scroller.classList.toggle("overflows", table.scrollWidth > table.clientWidth);
  new ResizeObserver(mark).observe(table);
}

// Where several columns name a row, the first gets the whole name. The style shows it on a phone.
for (const table of document.querySelectorAll("table[data-naming-columns]")) {
  const naming = (row) => [...row.cells].slice(1, Number(table.dataset.namingColumns));
  const headers = naming(table.tHead.rows[0]);
  for (const row of table.tBodies[0].rows) {
    const parts = naming(row).map((cell, at) =>
      cell.dataset.value ? `${headers[at].textContent}: ${cell.textContent}` : cell.textContent,
    );
    const rest = { className: "rest-of-name", textContent: parts.join(", ") };
    row.cells[0].append(Object.assign(document.createElement("span"), rest));
  }
  for (const cell of [...table.rows].flatMap(naming)) cell.classList.add("repeated");
}

// The page's history entry remembers the open folds and the clicks that sorted its tables, so that
// Back finds the page as it was left.
const folds = [...document.querySelectorAll("main details")];
const clicks = history.state?.clicks ?? [];
const remember = () => history.replaceState({ clicks, open: folds.map((fold) => fold.open) }, "");
for (const [index, fold] of folds.entries()) {
  fold.open = history.state?.open?.[index] ?? false;
  fold.addEventListener("toggle", remember);
}

// A link to a folded section opens it.
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  if (folds.includes(target)) target.open = true;
}
unfold(location.hash);
addEventListener("hashchange", () => {
  unfold(location.hash);
  remember(); // the link has started another history entry
});
for (const link of document.querySelectorAll("nav .folded a")) {
  link.addEventListener("click", () => unfold(link.hash)); // its hash may be the page's already
}

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  // Among the marks, the first click puts those who earn a bonus first.
  const first = header.matches(".marks .right") ? "descending" : "ascending";
  const other = first === "ascending" ? "descending" : "ascending";
  const direction = header.ariaSort === first ? other : first;
  const way = direction === "ascending" ? 1 : -1;
  const text = (row) => row.cells[header.cellIndex].textContent;
  const number = (row) => parseFloat(row.cells[header.cellIndex].dataset.value);
  const order = header.classList.contains("right")
    ? (a, b) => isNaN(number(a)) - isNaN(number(b)) || way * (number(a) - number(b))
    : (a, b) => way * text(a).localeCompare(text(b), undefined, { numeric: true });
  body.append(...[...body.rows].sort(order));
  for (const each of header.parentNode.cells) each.ariaSort = null;
  header.ariaSort = direction;
}

const headers = [...document.querySelectorAll(".sortable th")];
for (const [index, header] of headers.entries()) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  header.append(button);
  header.addEventListener("click", () => {
    sortBy(header);
    clicks.push(index);
    remember();
  });
}
for (const index of clicks) sortBy(headers[index]);

for (const form of document.querySelectorAll("form.odds")) {
  const wins = JSON.parse(form.dataset.wins); // see report/board_page.py
  const landings = JSON.parse(form.dataset.landings); // see report/landings.py
  const first = Number(form.dataset.first);
  const finish = Number(form.dataset.finish);
  const percent = (tenths) =>
    tenths === 0 ? "under 0.1%" : tenths === 1000 ? "over 99.9%" : `${(tenths / 10).toFixed(1)}%`;
  const odds = (pawns) => {
    if (pawns.every((pawn) => pawn.rolls_again)) {
      return "Only one pawn can have an extra roll to make, so there are no odds for this.";
    }
    // An extra roll comes first, and a pawn that owes a turn passes it on.
    let [rolling, waiting] = pawns[1].rolls_again ? [pawns[1], pawns[0]] : pawns;
    while (rolling.owed) {
      rolling.owed -= 1;
      [rolling, waiting] = [waiting, rolling];
    }
    const win = wins[`${waiting.to} ${waiting.owed}`]?.[rolling.to - first];
    if (win === undefined) return "The odds of this position are not known.";
    if (win === null) return "From these squares, the game may never end.";
    const who = rolling === pawns[0] ? "The pawn that is about to roll" : "The pawn that rolls next";
    return `${who}, on ${rolling.to}, wins ${percent(win)}. The other, on ${waiting.to}, wins ${percent(1000 - win)}.`;
  };
  // People type the square that a pawn has just landed on, before anything has happened to it.
  const outcome = (landed) => {
    const winner = landed.find((landing) => landing.to === finish);
    if (winner) return `${winner.words} That pawn has won.`;
    const words = [...new Set(landed.map((landing) => landing.words))];
    const pawns = landed.map((landing) => ({ ...landing }));
    // The pawn that is about to roll got there first, unless only it has just jumped.
    const [mover, met] = landed[0].jumps && !landed[1].jumps ? pawns : [pawns[1], pawns[0]];
    const collision = mover.to === met.to && mover.on_other;
    if (collision) {
      words.push(collision.words);
      Object.assign(met, { to: collision.other_to, rolls_again: false });
    }
    if (met.to !== null) words.push(odds(pawns));
    return words.filter(Boolean).join(" ");
  };
  const outcomes = (one, other) =>
    landings[one].flatMap((its) => landings[other].map((others) => outcome([its, others])));
  const show = () => {
    const squares = [...form.querySelectorAll("input")].map((input) => input.valueAsNumber);
    const known = squares.every((square) => square in landings);
    form.querySelector("output").value = known
      ? [...new Set(outcomes(...squares))].join("\n")
      : `Give two squares from ${first} to ${finish - 1}.`;
  };
  form.addEventListener("input", show);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", () => setTimeout(show)); // after Back, once the boxes are filled in again
  form.hidden = false;
  show();
}
