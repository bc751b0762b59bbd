// Race's lighter depths.
"use strict";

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
    if (!fields.cards.trim() || (await page.post("/api/corrections", fields))) page.sheet.close();
  });

  // A box of one line would run a pasted list's lines together.
  page.on("paste", "[data-card-list]", (box, event) => {
    const lines = event.clipboardData.getData("text").trim().split(/[\r\n]+/);
    if (lines.length < 2) return;
    event.preventDefault();
    box.setRangeText(lines.filter((line) => !/^\s*#\D/.test(line)).join("; "), box.selectionStart, box.selectionEnd, "end");
    page.sheet.refresh();
  });

  page.on("focusin", "[data-overtype]", (input) => input.select());
})();
