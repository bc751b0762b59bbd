// A sheet opens over the page and keeps up with the game over the page's stream. The server closes it by answering 204.
"use strict";

(function () {
  const ENTRY_MS = 3000, LONGEST_ENTRY_MS = 60000;
  const overlay = document.getElementById("sheet");
  const panel = overlay.firstElementChild;
  let latest = 0, refocus = null, entry = null, loading = null, early = null;

  const load = (fresh) => (loading = draw(fresh));

  // Says whether it drew: a later request may have overtaken this one.
  async function draw(fresh) {
    const sheet = page.sheet.showing;
    const search = !fresh && panel.querySelector("[data-search]");
    const number = ++latest;
    let response, text;
    try {
      response = await fetch(page.url(sheet.path, Object.assign({ page: page.name, sheet: number }, search && { q: search.value })));
      text = await response.text();
    } catch (error) {
      if (fresh) page.toast(document.body.dataset.unsent);
      return;
    }
    if (number !== latest || sheet !== page.sheet.showing) return;
    if (response.status !== 200) {
      if (!response.ok) page.toast(JSON.parse(text).error);
      page.sheet.close();
      return false;
    }
    if (early && early.number === number) {
      if (!early.html) return draw(fresh);
      text = early.html;
    }
    sheet.number = number;
    if (fresh) show(sheet, text);
    else update(text);
    return true;
  }

  function update(text) {
    if (!panel.querySelector("[data-search]")) return page.update(panel, text);
    const fetched = document.createElement("template");
    fetched.innerHTML = text;
    const results = fetched.content.querySelector("[data-results]");
    // The search box is left alone, whatever is being typed, for as long as the sheet has one.
    if (results) page.update(panel.querySelector("[data-results]"), results.innerHTML);
    else show(page.sheet.showing, text);
  }

  function show(sheet, html) {
    sheet.drawn = true;
    page.waiting.delete(panel);
    panel.innerHTML = html;
    const search = panel.querySelector("[data-search]");
    panel.className = "sheet" + (search ? " tall" : "") + (panel.querySelector(".menu:not(.table-menu), .roomy") ? " narrow" : "");
    panel.classList.toggle("whole-screen", Boolean(panel.querySelector("[data-fills-screen]")));
    overlay.hidden = false;
    // On a tablet the keyboard would hide the list, where the card often is already.
    (search && matchMedia("(hover: hover), (max-width: 600px)").matches ? search : panel).focus();
    const entering = panel.querySelector("[data-entering]");
    setEntry(entering ? entering.dataset.entering : null);
    panel.dispatchEvent(new CustomEvent("updated", { bubbles: true }));
  }

  // Tells the table that this question is being answered, so that Next leaves it open.
  function setEntry(prompt) {
    const say = (id, active) =>
      fetch(page.url("/entering"), { method: "POST", body: JSON.stringify({ prompt: id, active }) }).catch(() => {});
    if (entry) {
      clearInterval(entry.timer);
      const ended = entry.prompt;
      entry.said.then(() => say(ended, false));
    }
    entry = null;
    if (!prompt) return;
    const began = performance.now();
    const again = () => performance.now() - began < LONGEST_ENTRY_MS && (entry.said = say(prompt, true));
    entry = { prompt, said: say(prompt, true), timer: setInterval(again, ENTRY_MS) };
  }

  page.sheet = {
    showing: null,

    open(path) {
      if (overlay.hidden) refocus = page.rememberFocus();
      // The same sheet with another query is updated in place, and so keeps its scrolling and focus.
      const old = page.sheet.showing;
      const drawn = Boolean(old) && old.drawn && old.path.split("?")[0] === path.split("?")[0];
      page.sheet.showing = { path, drawn };
      load(!drawn);
    },

    loaded: () => Promise.resolve(loading),

    refresh() {
      if (page.sheet.showing) load(!page.sheet.showing.drawn);
    },

    // From the stream: the request's number, and on further lines the new HTML. It may overtake that request's reply.
    changed(data) {
      const sheet = page.sheet.showing, number = parseInt(data, 10), html = data.replace(/^\d+\s*/, "");
      if (!sheet || number !== latest) return;
      if (sheet.number !== number) early = { number, html };
      else if (html) update(html);
      else load(false);
    },

    close() {
      if (!page.sheet.showing) return;
      page.sheet.showing = null;
      page.waiting.delete(panel);
      setEntry(null);
      fetch(page.url("/ping", { page: page.name, sheet: ++latest })).catch(() => {});
      overlay.hidden = true;
      panel.innerHTML = "";
      refocus();
      overlay.dispatchEvent(new CustomEvent("closed"));
    },
  };

  async function redrawn() {
    let awaited = loading, drawn = await awaited;
    while (awaited !== loading) drawn = await (awaited = loading);
    if (page.waiting.has(panel)) page.morph(panel, page.waiting.get(panel));
    return drawn;
  }

  page.on("click", "[data-sheet]", (button) => {
    page.sheet.open(button.dataset.sheet);
    page.guard.expect(button, redrawn(), page.sheet.showing.drawn);
  });
  page.on("input", "[data-search]", page.sheet.refresh);
  page.on("keydown", "[data-search]", async (input, event) => {
    if (event.key !== "Enter" || event.isComposing || !input.value.trim()) return;
    event.preventDefault();
    // Enter takes the first match for what was typed, never one from the list before.
    load(false);
    if (!(await redrawn()) || !input.isConnected) return;
    const results = panel.querySelector("[data-results]");
    if (page.waiting.has(results)) page.morph(results, page.waiting.get(results));
    const first = results.querySelector("button:not([data-guess])");
    if (first) first.click();
  });

  // A number is sent as its box is left, and a filter only narrows a list.
  function isEntry(field) {
    if (field.matches("[data-number], [data-filter], [type=file], [type=hidden]")) return false;
    if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
    return field.value.trim() !== "" && field.value !== field.defaultValue;
  }

  // However a player closes a sheet, nothing that they entered is lost unasked.
  async function dismiss() {
    if (document.activeElement.matches("[type=number], [data-option-of]")) document.activeElement.blur();
    const back = panel.querySelector("[data-back]"), { unsaved, drop } = overlay.dataset;
    if (back) return back.click();
    const entered = panel.querySelector("[data-unsaved]") || Array.from(panel.querySelectorAll("input, textarea")).some(isEntry);
    if (!entered || (await page.confirmed(unsaved, drop))) page.sheet.close();
  }

  page.on("click", "[data-close]:not([data-post]):not([data-sheet])", dismiss);
  overlay.addEventListener("click", (event) => event.target === overlay && dismiss());
})();
