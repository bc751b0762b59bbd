// Home, and a phone that joins: the evening's date, typed names, seat order and typed options.
"use strict";

// A Pi with no network knows neither the date nor the time. Until six in the morning it is still the same evening.
page.evening = function () {
  const now = new Date(), local = now.getTime() - now.getTimezoneOffset() * 60000;
  return {
    date: new Date(local - 6 * 3600000).toISOString().slice(0, 10),
    time: new Date(local).toISOString().slice(11, 16),
  };
};

(function () {
  function nameTheEvening() {
    const results = document.querySelector("[data-evening]");
    if (!results) return;
    const past = results.dataset.evening < page.evening().date;
    results.querySelector("[data-today]").hidden = past;
    results.querySelector("[data-past]").hidden = !past;
  }
  document.addEventListener("updated", nameTheEvening);
  nameTheEvening();

  // A game that was left on the table belongs to tonight once it is played on.
  let before = page.status();
  document.getElementById("main").addEventListener("updated", () => {
    const now = page.status(), { date } = page.evening();
    const playedOn = now.game && now.game === before.game && now.step !== before.step;
    if (playedOn && now.date < date) page.post(`/games/${now.game}/date`, { date });
    before = now;
  });

  async function add(input) {
    const name = input.value;
    if (!name.trim()) return;
    input.value = "";
    if (!(await page.post("/home/add", { name })) && !input.value) input.value = name;
  }

  page.on("submit", "[data-add]", (form, event) => {
    event.preventDefault();
    add(form.elements.name);
    form.elements.name.focus();
  });

  // A name that is still in the box when the sheet closes was meant too.
  document.addEventListener("click", (event) => {
    const input = document.querySelector("[data-add] input");
    if (input && (event.target.id === "sheet" || event.target.closest("[data-close]"))) add(input);
  }, true);

  document.addEventListener("updated", (event) => {
    const input = event.target.querySelector && event.target.querySelector("[data-add] input");
    if (input && document.activeElement === event.target) input.focus();
  });

  page.on("submit", "[data-join]", (form, event) => {
    event.preventDefault();
    page.leave("/seat", () => page.post("/join", { name: form.elements.name.value, typed: true }));
  });

  page.on("change", "[data-option-of]", (input) => {
    // It is stored now, so closing the sheet has nothing to ask about.
    input.defaultValue = input.value;
    page.post("/home/choose", { game: input.dataset.optionOf, changes: { [input.name]: input.value.trim() } });
  });
  page.on("keydown", "[data-option-of]", (input, event) => event.key === "Enter" && !event.isComposing && input.blur());
})();

// Dragging a player's tile to another seat. Safari 12 has no pointer events.
(function () {
  const START_PX = 12;
  let drag = null, dropped = false;
  const point = (event) => (event.changedTouches ? event.changedTouches[0] : event);
  const tiles = () => Array.from(document.querySelectorAll(".tiles [data-name]"));

  function begin(tile, event) {
    const boxes = tiles().map((each) => each.getBoundingClientRect());
    drag = { tile, boxes, x: point(event).clientX, y: point(event).clientY, seat: null };
    dropped = false;
  }

  function move(event) {
    if (!drag) return;
    const { clientX, clientY } = point(event), dx = clientX - drag.x, dy = clientY - drag.y;
    if (drag.seat === null && Math.hypot(dx, dy) < START_PX) return;
    const distances = drag.boxes.map((box) => Math.hypot(box.left + box.width / 2 - clientX, box.top + box.height / 2 - clientY));
    drag.seat = distances.indexOf(Math.min(...distances));
    tiles().forEach((tile, seat) => tile.classList.toggle("giving-way", seat === drag.seat && tile !== drag.tile));
    drag.tile.classList.add("dragged");
    drag.tile.style.transform = `translate(${dx}px, ${dy}px)`;
  }

  function end(event) {
    if (!drag) return;
    const { tile, seat } = drag;
    drag = null;
    tile.style.transform = "";
    tiles().forEach((each) => each.classList.remove("dragged", "giving-way"));
    if (seat === null || event.type === "touchcancel") return;
    dropped = true;
    setTimeout(() => (dropped = false));
    page.post("/home/move", { name: tile.dataset.name, seat });
  }

  ["mousedown", "touchstart"].forEach((type) => page.on(type, ".tiles [data-name]", begin));
  ["mousemove", "touchmove"].forEach((type) => document.addEventListener(type, move));
  ["mouseup", "touchend", "touchcancel"].forEach((type) => document.addEventListener(type, end));
  // A mouse clicks what it has dropped.
  window.addEventListener("click", (event) => dropped && event.stopPropagation(), true);
})();
