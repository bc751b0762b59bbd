// What the other scripts share. All of them keep to syntax that Safari 12 reads.
"use strict";

const page = {
  // Names this page to the server. crypto.randomUUID is missing over plain HTTP.
  unique() {
    return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
  },

  // A browser may hold several keys, so every request says which one this page uses.
  url(path, query) {
    const url = new URL(path, location.href);
    url.searchParams.set("as", document.body.dataset.role);
    Object.keys(query || {}).forEach((name) => url.searchParams.set(name, query[name]));
    return url.toString();
  },

  on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const element = event.target.closest && event.target.closest(selector);
      if (element) handle(element, event);
    });
  },

  // Whether the companion has lately been heard from. A page with no stream does not ask.
  connected: true,

  // How many have been shown.
  toasts: 0,

  toast(text, lasting) {
    const toast = document.getElementById("toast");
    toast.textContent = text;
    toast.hidden = !text;
    page.toasts++;
    clearTimeout(page.toastTimer);
    if (!lasting) page.toastTimer = setTimeout(() => (toast.hidden = true), 4500);
  },

  // An update waits for the finger to lift, so that it never changes what is being touched.
  waiting: new Map(),
  touching: false,

  update(element, html) {
    // A countdown runs from when its time arrived, however long the update then waits.
    element.arrived = performance.now();
    if (page.touching || page.leaving) page.waiting.set(element, html);
    else page.morph(element, html);
  },

  // A request that ends on another page. What it changes is not drawn on this one, where a tap on it would be lost.
  leaving: false,

  async leave(url, send) {
    if (page.leaving) return;
    page.leaving = true;
    if (await send()) location.href = url;
    else page.stay();
  },

  stay() {
    page.leaving = false;
    if (!page.touching) page.waiting.forEach((html, element) => page.morph(element, html));
  },

  // This page as the server would draw it now, for one that follows no stream.
  async fetched() {
    return new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  },

  morph(element, html) {
    page.waiting.delete(element);
    const parsed = document.createElement("template");
    parsed.innerHTML = html;
    const parts = Array.from(parsed.content.children), moments = parts.filter((part) => part.dataset.moment);
    if (element.id === "main" && parts.length && parts[0].dataset.region) {
      parts.filter((part) => !part.dataset.moment).forEach((part) => {
        const old = element.querySelector(`[data-region="${part.dataset.region}"]`);
        if (old) page.become(old, part, "outerHTML");
      });
    } else {
      page.become(element, parsed.content, "innerHTML", html);
    }
    const standing = moments.filter(page.stands);
    element.dispatchEvent(new CustomEvent("updated", { bubbles: true, detail: standing }));
    standing.forEach((detail) => document.dispatchEvent(new CustomEvent("moment", { detail })));
  },

  become(element, fresh, morphStyle, html) {
    try {
      const field = document.activeElement, held = field.value, typing = page.typing();
      const beforeNodeMorphed = (old, node) => {
        if (page.leftAlone(old, node)) return false;
        // What was typed stays, but if it is refused the box goes back to the latest number.
        if (typing && old === field && field.type === "number") field.defaultValue = node.defaultValue;
        return true;
      };
      if (fresh.remove) fresh.remove();
      Idiomorph.morph(element, fresh, { morphStyle, ignoreActiveValue: typing, callbacks: { beforeNodeMorphed } });
      // What is typed next must still replace the number.
      if (field.type === "number" && field.value !== held) field.select();
    } catch (error) {
      // A browser that cannot morph must still follow the game.
      setTimeout(() => { throw error; });
      element[morphStyle] = html === undefined ? fresh.outerHTML : html;
    }
  },

  // What the server says of the game as a whole.
  status() {
    return Object.assign({}, ...Array.from(document.querySelectorAll("#standing, #status"), (part) => part.dataset));
  },

  // Whether no undo has taken this moment back.
  stands(moment) {
    return (page.status().moments || "").split(" ").includes(moment.dataset.moment);
  },

  // Most of a page stays the same from step to step. What was typed into a field is no part of that comparison.
  leftAlone(old, fresh) {
    if (!old.dataset) return old.isEqualNode(fresh);
    if ("keep" in old.dataset && old.id === fresh.id) return true;
    return old.isEqualNode(fresh) && !old.matches("input, select") && !old.querySelector("input, select");
  },

  // A number box that has only been tapped goes on following the game.
  typing() {
    const field = document.activeElement;
    return field.tagName === "INPUT" && (field.type !== "number" || field.value !== field.defaultValue || field.validity.badInput);
  },
};

page.name = page.unique();

(function () {
  // Something left lying on the screen must not freeze it.
  const LONGEST_TOUCH_MS = 2500;
  let timer;

  function release() {
    page.touching = false;
    if (!page.leaving) page.waiting.forEach((html, element) => page.morph(element, html));
  }

  function releaseIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(release, ms);
  }

  ["mousedown", "touchstart"].forEach((type) =>
    document.addEventListener(type, () => {
      page.touching = true;
      releaseIn(LONGEST_TOUCH_MS);
    }, { capture: true, passive: true })
  );
  // The click comes a little after the finger lifts, and must still find the old button.
  ["mouseup", "touchend", "touchcancel"].forEach((type) => document.addEventListener(type, () => releaseIn(80), true));
  document.addEventListener("click", () => releaseIn(0), true);

  // By now every script has run, so every button works.
  document.addEventListener("DOMContentLoaded", () => document.body.classList.remove("loading"));
  // The back button may bring this very page back.
  window.addEventListener("pageshow", (event) => event.persisted && page.stay());

  page.on("click", "[data-fullscreen]", () => {
    const root = document.documentElement;
    const enter = root.requestFullscreen || root.webkitRequestFullscreen;
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.webkitFullscreenElement) document.webkitExitFullscreen();
    else if (enter) enter.call(root);
  });
})();
