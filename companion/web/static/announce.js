// Tells a screen reader what each [data-announce] says, once, when it appears or changes. The attribute's own text comes first.
"use strict";

(function () {
  const main = document.getElementById("main"), announcer = document.getElementById("announcer");

  function words(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    return node.getAttribute && !node.getAttribute("aria-hidden") ? Array.from(node.childNodes, words).join(" ") : "";
  }

  // The same words under another id, such as the next round's, are news again.
  function shown() {
    return new Map(Array.from(main.querySelectorAll("[data-announce]"), (element) => {
      const text = words(element).replace(/\s+/g, " ").trim();
      return [element.closest("[id]").id + text, text && (element.dataset.announce + " " + text).trim()];
    }));
  }

  let told = shown(), lastStep = page.status().step, ahead = false;
  main.addEventListener("updated", (event) => {
    const now = shown(), changes = Array.from(now).filter(([key, text]) => text && !told.has(key)).map(([, text]) => text);
    told = now;
    // A moment says in one sentence what its step has changed on the page.
    const moments = (event.detail || []).map((moment) => moment.dataset.full).filter(Boolean);
    const news = moments.length || ahead ? moments : changes, step = page.status().step;
    // It may come before that change does.
    ahead = moments.length > 0 && step === lastStep;
    lastStep = step;
    if (!news.length) return;
    announcer.textContent = "";
    news.forEach((text) => (announcer.appendChild(document.createElement("p")).textContent = text));
  });
})();
