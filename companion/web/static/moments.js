// Shows each moment that the stream brings, one after the other. A tap sends the one on the screen away.
"use strict";

(function () {
  const stage = document.getElementById("moment");
  let showing = null, waiting = [], timer = null;

  function advance() {
    clearTimeout(timer);
    showing = (!page.sheet.showing && waiting.shift()) || null;
    stage.textContent = "";
    stage.hidden = !showing;
    if (!showing) return;
    const lapse = document.createElement("i"), seconds = Number(showing.dataset.seconds);
    lapse.className = "lapse";
    lapse.style.animationDuration = seconds + "s";
    stage.dataset.kind = showing.dataset.kind;
    const legend = document.getElementById("legend");
    stage.style.setProperty("--legend-height", (legend ? legend.offsetHeight : 0) + "px");
    stage.append(showing.firstElementChild, lapse);
    stage.dispatchEvent(new CustomEvent("updated", { bubbles: true }));
    timer = setTimeout(advance, seconds * 1000);
  }

  document.addEventListener("moment", (event) => {
    const moment = event.detail;
    if (!moment.firstElementChild) return;
    waiting.push(moment);
    // Someone who has a sheet open is in the middle of an entry, or has just made the one that brought this about.
    if (page.sheet.showing) setTimeout(() => (waiting = waiting.filter((other) => other !== moment)), moment.dataset.seconds * 1000);
    else if (!showing) advance();
  });
  document.getElementById("sheet").addEventListener("closed", () => showing || advance());

  document.getElementById("main").addEventListener("updated", () => {
    waiting = waiting.filter(page.stands);
    if (showing && !page.stands(showing)) advance();
  });

  document.addEventListener("click", (event) => {
    if (!showing) return;
    // Whoever uses a control beside it is ready for all that follows.
    if (!stage.contains(event.target)) waiting = [];
    advance();
  });
  document.addEventListener("keydown", (event) => showing && event.key === "Escape" && advance());
})();
