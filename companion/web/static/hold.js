// A button with data-hold acts only once it has been kept pressed. A short press shows the attribute's text.
"use strict";

(function () {
  // The same as the fill in countdown.css.
  const HOLD_MS = 1000;
  let pressed = null, timer = null, completing = false, spent = false, endedAt = -Infinity;

  function complete(button) {
    completing = true;
    button.click();
    completing = false;
  }

  function begin(button, event) {
    if (pressed || event.repeat || !page.guard.admits(button, event)) return;
    pressed = button;
    spent = false;
    button.classList.add("holding");
    timer = setTimeout(() => {
      complete(button);
      spent = true;
      button.classList.remove("holding");
    }, HOLD_MS);
  }

  function end(event) {
    if (!pressed) return;
    clearTimeout(timer);
    pressed.classList.remove("holding");
    if (!spent) page.toast(pressed.dataset.hold);
    // Lifting the finger must not tap whatever has taken the button's place.
    if (event.type === "touchend" && event.cancelable) event.preventDefault();
    pressed = null;
    endedAt = event.timeStamp;
  }

  page.on("mousedown", "[data-hold]", (button, event) => event.button === 0 && begin(button, event));
  page.on("touchstart", "[data-hold]", (button, event) => {
    begin(button, event);
    // A touch ends on the element where it began, even if an update has taken that off the page.
    ["touchend", "touchcancel"].forEach((type) => button.addEventListener(type, end, { once: true }));
  });
  page.on("keydown", "[data-hold]", (button, event) => (event.key === " " || event.key === "Enter") && begin(button, event));
  page.on("mouseout", "[data-hold]", (button, event) => !button.contains(event.relatedTarget) && end(event));
  page.on("contextmenu", "[data-hold]", (button, event) => event.preventDefault());
  ["mouseup", "keyup"].forEach((type) => document.addEventListener(type, end));
  window.addEventListener("blur", end);

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-hold]");
    if (completing || !button) return;
    event.stopPropagation();
    // A screen reader or a voice command clicks with no press, and cannot hold one.
    if (pressed || event.timeStamp - endedAt < HOLD_MS) return;
    const label = button.innerText.trim().split("\n")[0];
    page.confirmed(label, label).then((yes) => yes && complete(button));
  }, true);
})();
