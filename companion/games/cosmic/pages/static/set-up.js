// Choosing an alien: marking one on a phone, and looking at them on a borrowed tablet.
"use strict";

(function () {
  page.on("click", "[data-mark]", (card) => {
    const hand = card.closest("[data-prompt]");
    hand.querySelectorAll("[data-mark]").forEach((other) => other.setAttribute("aria-pressed", other === card));
    hand.querySelectorAll("[data-marked]").forEach((button) => (button.hidden = button.dataset.marked !== card.dataset.mark));
  });

  const show = (shown) => document.querySelectorAll("[data-peeked]").forEach((alien) => (alien.hidden = !shown));

  // Not for the second half of a double tap, when the screen still faces the table.
  const peek = (button, event) => event.repeat || show(page.guard.admits(button, event));

  page.on("mousedown", "[data-peek]", (button, event) => event.button === 0 && peek(button, event));
  page.on("touchstart", "[data-peek]", peek);
  page.on("keydown", "[data-peek]", (button, event) => (event.key === " " || event.key === "Enter") && peek(button, event));
  page.on("contextmenu", "[data-peek]", (button, event) => event.preventDefault());
  ["mouseup", "touchend", "touchcancel", "keyup", "visibilitychange"].forEach((type) => document.addEventListener(type, () => show(false), true));
  window.addEventListener("blur", () => show(false));
})();
