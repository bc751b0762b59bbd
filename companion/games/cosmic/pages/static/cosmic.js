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
