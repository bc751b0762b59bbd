// Race for the Galaxy.
"use strict";

// Action picks. In the advanced game the first tap waits here for the second.
(function () {
  const firstTaps = new Map();

  function markFirstTaps() {
    document.querySelectorAll("[data-action]").forEach((button) => {
      const { action, choices } = button.dataset, after = JSON.parse(choices);
      const chosen = firstTaps.get(button.parentElement.dataset.prompt) === action;
      button.classList.toggle("chosen", chosen);
      // A second tap takes it back, unless it can be picked twice.
      if (!after[""] && !after[action]) button.setAttribute("aria-pressed", chosen);
    });
  }

  page.on("click", "[data-action]", async (button) => {
    const { prompt, asks, yes } = button.parentElement.dataset, { action, choices } = button.dataset;
    const first = firstTaps.get(prompt), choice = JSON.parse(choices)[first || ""];
    if (choice || first === action) firstTaps.delete(prompt);
    else firstTaps.set(prompt, action);
    markFirstTaps();
    if (!choice) return;
    const closes = button.closest("[data-close-on-pick]");
    button.blur();
    if (asks && !(await page.confirmed(asks, yes))) return;
    if ((await page.postFrom(button, "/api/answers", { prompt, choice })) && closes) page.sheet.close();
  });

  document.addEventListener("updated", markFirstTaps);
  markFirstTaps();
})();

// Entering a tableau.
(function () {
  // The list stays open for the next card.
  page.on("click", "[data-leaves]", (button) => {
    const box = document.querySelector("[data-card-list]");
    if (box.value) box.focus();
    box.value = button.dataset.leaves;
    page.sheet.refresh();
  });

  // What is still in the box is added. If it cannot be read, the sheet stays.
  page.on("click", "#list-done", async (button) => {
    const fields = { kind: "add-cards", seat: Number(button.dataset.seat), cards: document.querySelector("[data-card-list]").value };
    if (!fields.cards.trim() || (await page.postFrom(button, "/api/corrections", fields))) page.sheet.close();
  });

  // A box of one line would run a pasted list's lines together.
  page.on("paste", "[data-card-list]", (box, event) => {
    const lines = event.clipboardData.getData("text").trim().split(/[\r\n]+/);
    if (lines.length < 2) return;
    event.preventDefault();
    box.setRangeText(lines.filter((line) => !/^\s*#\D/.test(line)).join("; "), box.selectionStart, box.selectionEnd, "end");
    page.sheet.refresh();
  });
})();

// Checking a tableau. What has been said is kept in the sheet's address.
(function () {
  // At each digit, so that the next button to be tapped already has the number.
  page.on("input", "[data-told]", (input) => {
    if (input.value === "") return;
    const url = new URL(page.sheet.showing.path, location.href);
    url.searchParams.set(input.dataset.told, Number(input.value));
    page.sheet.open(url.pathname + url.search);
  });
})();
