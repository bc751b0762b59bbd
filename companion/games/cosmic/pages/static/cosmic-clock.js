// The deal clock with no game. The browser's tab keeps it through a reload.
"use strict";

(function () {
  const board = document.querySelector(".lone-clock");
  const face = board.querySelector("[data-countdown]"), run = document.getElementById("run");
  const lengths = Array.from(board.querySelectorAll("[name=seconds]"));
  const whole = () => 1000 * lengths.find((length) => length.checked).value;
  let running = false, timer = null;

  // A browser may refuse its storage, and the clock works without.
  function kept(clock) {
    try {
      if (clock) sessionStorage.dealClock = JSON.stringify(clock);
      return JSON.parse(sessionStorage.dealClock);
    } catch (error) {
      return null;
    }
  }

  const keep = () => kept({ whole: whole(), remaining: page.countdown.left(), running, at: Date.now() });

  function set(remaining, going) {
    running = going;
    page.countdown.show(face, whole(), remaining, !going, performance.now());
    face.classList.toggle("ready", !going && remaining === whole());
    run.textContent = going && remaining ? run.dataset.pause : run.dataset.start;
    clearTimeout(timer);
    if (going) timer = setTimeout(() => (run.textContent = run.dataset.start), remaining);
    keep();
  }

  function resume() {
    const clock = kept(), length = clock && lengths.find((each) => 1000 * each.value === clock.whole);
    if (!length) return set(whole(), false);
    length.checked = true;
    const passed = clock.running ? Math.max(0, Date.now() - clock.at) : 0;
    // One that ran out long ago belongs to another deal.
    if (passed > clock.remaining + clock.whole) set(whole(), false);
    else set(Math.max(0, clock.remaining - passed), clock.running);
  }

  page.on("click", "[data-clock=run]", (tapped) => {
    // The dial is a larger Start and Pause, so a double tap on it is guarded as that button is.
    if (tapped !== run && !page.guard.admits(run)) return;
    const left = page.countdown.left();
    if (left) set(left, !running);
    else set(whole(), true);
  });
  page.on("click", "[data-clock=reset]", () => set(whole(), false));
  page.on("change", "[name=seconds]", () => set(whole(), false));
  window.addEventListener("pagehide", () => page.countdown.left() && keep());
  resume();
})();
