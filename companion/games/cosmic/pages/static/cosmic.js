// Cosmic Encounter.
"use strict";

// The second half of a double tap must not answer whatever has taken the button's place.
(function () {
  const DOUBLE_TAP_MS = 450, NEAR_PX = 24;
  let last = null, touchedAt = -Infinity;

  // A button that still means the same may be tapped as fast as one likes: a planet for each ship, Undo, a stepper.
  function meaning(button) {
    if (!button) return null;
    if (button.id === "undo" || button.id === "redo") return button.id;
    if (button.dataset.planet) return [button.id, button.dataset.asks].join();
    return button.getAttribute("aria-label") || button.textContent;
  }

  document.addEventListener("touchend", (event) => (touchedAt = event.timeStamp), true);
  document.addEventListener("click", (event) => {
    if (!event.detail || !document.querySelector("#main .cosmic, #sheet [data-pick-alien]")) return;
    const button = event.target.closest("button, a");
    const tap = { means: meaning(button), at: event.timeStamp, x: event.clientX, y: event.clientY };
    // A mouse counts its own clicks. Safari does not count a finger's.
    const counts = event.detail > 1 || tap.at - touchedAt < DOUBLE_TAP_MS;
    const doubled = counts && last && tap.at - last.at < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR_PX;
    // The list of aliens looks the same for the next player, who would take the alien away.
    if (doubled && (tap.means !== last.means || button.dataset.pickAlien)) {
      event.preventDefault();
      event.stopPropagation();
      if (button && button.dataset.post) page.toast(document.body.dataset.justPressed);
    } else {
      last = button && tap;
    }
  }, true);
})();

// The set-up form: colours, aliens and who starts.
(function () {
  const rows = () => Array.from(document.querySelectorAll("[data-crew]"));
  const nameIn = (row) => row.querySelector("[name=players]").value.trim();
  const seated = () => rows().filter(nameIn);
  const chosen = new Set();
  let choosing = null;

  function paint(row, colour) {
    const select = row.querySelector("select");
    select.value = row.className = colour;
    row.querySelector(".tint small").textContent = select.selectedOptions[0].text;
  }

  function giveAlien(row, id, name) {
    const button = row.querySelector("[data-alien]");
    button.dataset.alien = id;
    button.textContent = id ? name : button.dataset.none;
  }

  function choose(row) {
    choosing = row;
    page.sheet.open("/cosmic/aliens");
  }

  // Whoever had the colour takes the one that was given up.
  page.on("change", "[data-crew] select", (select) => {
    const row = select.closest("[data-crew]"), colour = select.value;
    rows().filter((other) => other !== row && other.className === colour).forEach((other) => paint(other, row.className));
    paint(row, colour);
  });

  page.on("input", "[data-crew] [name=players]", (input) => {
    const next = input.closest("[data-crew]").nextElementSibling;
    if (next) next.hidden = false;
  });

  page.on("click", "[data-alien]", (button) => choose(button.closest("[data-crew]")));
  page.on("click", "[data-no-aliens]", () => rows().forEach((row) => giveAlien(row, "")));

  // The list goes on to the next player, so that a table's aliens take one tap each.
  page.on("click", "[data-pick-alien]", (button) => {
    const id = button.dataset.pickAlien;
    rows().filter((row) => row.querySelector("[data-alien]").dataset.alien === id).forEach((row) => giveAlien(row, ""));
    giveAlien(choosing, id, button.querySelector("b").textContent);
    chosen.add(choosing);
    const next = rows().slice(rows().indexOf(choosing)).find((row) => nameIn(row) && !chosen.has(row));
    if (next) choose(next);
  });

  document.addEventListener("updated", () => {
    const title = document.querySelector("[data-chooser]");
    if (title && choosing) title.textContent = nameIn(choosing) || choosing.querySelector("[name=players]").placeholder;
  });

  page.on("options", "#new-cosmic", (form, event) => {
    event.detail.colours = seated().map((row) => row.className);
    event.detail.aliens = seated().map((row) => row.querySelector("[data-alien]").dataset.alien || null);
    event.detail.first = Math.max(0, seated().findIndex((row) => row.querySelector("[name=first]").checked));
  });

  // A browser may restore the fields of a page that is gone back to.
  window.addEventListener("pageshow", () => rows().forEach((row) => paint(row, row.querySelector("select").value)));
})();
