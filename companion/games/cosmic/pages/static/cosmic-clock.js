// The deal clock with no game.
"use strict";

(function () {
  const board = document.querySelector(".lone-clock");
  const face = board.querySelector("[data-countdown]"), run = document.getElementById("run");
  const whole = () => 1000 * JSON.parse(board.querySelector("[name=seconds]:checked").value);
  let running = false, timer = null;

  function set(remaining, going) {
    running = going;
    page.countdown.show(face, whole(), remaining, !going, performance.now());
    face.classList.toggle("ready", !going && remaining === whole());
    run.textContent = going ? run.dataset.pause : run.dataset.start;
    clearTimeout(timer);
    if (going) timer = setTimeout(() => (run.textContent = run.dataset.start), remaining);
  }

  page.on("click", "[data-clock=run]", () => {
    const left = page.countdown.left();
    if (left) set(left, !running);
    else set(whole(), true);
  });
  page.on("click", "[data-clock=reset]", () => set(whole(), false));
  page.on("change", "[name=seconds]", () => set(whole(), false));
  set(whole(), false);
})();
