// Race for the Galaxy.
"use strict";

// Action picks. In the advanced game the first tap waits here for the second.
(function () {
  const firstTaps = new Map();

  function markFirstTaps() {
    document.querySelectorAll("[data-action]").forEach((button) => {
      const first = firstTaps.get(button.parentElement.dataset.prompt);
      const chosen = first === button.dataset.action;
      button.classList.toggle("chosen", chosen);
      // A second tap takes it back, unless it can be picked twice.
      if (!("repeatable" in button.dataset) && button.parentElement.dataset.picks > 1) button.setAttribute("aria-pressed", chosen);
    });
  }

  page.on("click", "[data-action]", async (button) => {
    const { picks, prompt } = button.parentElement.dataset;
    const first = firstTaps.get(prompt);
    const taps = first ? [first, button.dataset.action] : [button.dataset.action];
    firstTaps.delete(prompt);
    if (taps.length < Number(picks)) firstTaps.set(prompt, button.dataset.action);
    markFirstTaps();
    const takenBack = first === button.dataset.action && !("repeatable" in button.dataset);
    if (firstTaps.has(prompt) || takenBack) return;

    const order = Array.from(button.parentElement.children, (each) => each.dataset.action);
    const choice = taps.sort((a, b) => order.indexOf(a) - order.indexOf(b)).join("+");
    const closes = button.closest("[data-close-on-pick]");
    button.blur();
    if ((await page.post("/api/answers", { prompt, choice })) && closes) page.sheet.close();
  });

  document.addEventListener("updated", markFirstTaps);
})();

// Catching up. What has been said is kept in the sheet's address.
(function () {
  // At each digit, so that the next button to be tapped already has the number.
  page.on("input", "[data-told]", (input) => {
    if (input.value === "") return;
    const url = new URL(page.sheet.showing.path, location.href);
    url.searchParams.set(input.dataset.told, Number(input.value));
    page.sheet.open(url.pathname + url.search);
  });

  // Sending a photo closes any sheet, but this one is where it is wanted.
  document.addEventListener("change", (event) => {
    if (!event.target.matches(".catch-up [data-photo]")) return;
    const { path } = page.sheet.showing;
    setTimeout(() => page.sheet.open(path));
  }, true);
})();

// Fits each seat to the screen.
(function () {
  const LEVELS = ["tight", "tighter", "tightest"];
  const overflows = (seat) =>
    Array.from(seat.querySelectorAll(".tableau, .told")).some((part) => part.scrollHeight > part.clientHeight + 1);

  // All seats are measured before any is changed, since each change costs a layout.
  function fit() {
    let seats = Array.from(document.querySelectorAll(".race .seat"));
    seats.forEach((seat) => seat.classList.remove(...LEVELS));
    LEVELS.forEach((level) => {
      seats = seats.filter(overflows);
      seats.forEach((seat) => seat.classList.add(level));
    });
  }

  document.getElementById("main").addEventListener("updated", fit);
  window.addEventListener("resize", fit);
  fit();
})();
