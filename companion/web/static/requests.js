// Buttons and fields that send a request: data-post, data-number and data-photo.
"use strict";

(function () {
  const TRIES = 4, PATIENCE_MS = 3000, GLANCE_MS = 30;
  // A tap that has waited so long with no word from the companion, as in a phone that slept, may be for a game that is over.
  const OUTDATED_MS = 20000;
  const presser = page.unique();
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  // The request that was sent last, and the game's revision after the last that was answered.
  let sending = Promise.resolve(), revision = 0, repliedAt = 0;

  // Success clears an old message, but not one that came while the request was on its way.
  function tell(reply, toastsBefore) {
    if (reply.error || reply.message || page.toasts === toastsBefore) page.toast(reply.error || reply.message || "");
    return !reply.error;
  }

  async function replyTo(request) {
    const response = await request;
    const body = await response.json().catch(() => ({}));
    repliedAt = Date.now();
    revision = Number(response.headers.get("X-Revision"));
    return response.ok ? body : { error: body.error || document.body.dataset.unsent };
  }

  // The id makes it safe to send again when no reply comes. A `patient` request's reply can be had only once.
  async function post(path, fields, tappedAt, patient) {
    const body = JSON.stringify(Object.assign({ id: page.unique() }, fields));
    const headers = { "Content-Type": "application/json", Prefer: "return=minimal" };
    const toasts = page.toasts;
    for (let tried = 0; tried < TRIES && Date.now() - Math.max(tappedAt, repliedAt) < OUTDATED_MS; tried++) {
      const abort = new AbortController();
      const timer = setTimeout(() => patient || abort.abort(), PATIENCE_MS);
      try {
        return tell(await replyTo(fetch(page.url(path), { method: "POST", headers, body, signal: abort.signal })), toasts);
      } catch (error) {
        await pause(500);
      } finally {
        clearTimeout(timer);
      }
    }
    tellUnsent();
    return false;
  }

  // It stays until the page has news of the game, which shows whether the tap counted.
  function tellUnsent() {
    page.toast(document.body.dataset.unsent, true);
    const toasts = page.toasts, fade = () => page.toasts === toasts && page.toast(document.body.dataset.unsent);
    document.getElementById("main").addEventListener("updated", fade, { once: true });
  }

  // One at a time, so that they count in the order of the taps.
  page.post = function (path, fields, patient) {
    // Unlike performance.now, this clock runs on while a device sleeps.
    const tappedAt = Date.now();
    return (sending = sending.then(() => post(path, fields, tappedAt, patient)));
  };

  // Says whether the page has come to show the step that was last answered.
  async function drawn() {
    const wanted = revision;
    for (let waited = 0; waited < PATIENCE_MS; waited += GLANCE_MS) {
      const shown = document.querySelector("[data-revision]");
      if (!page.waiting.size && !(shown && Number(shown.dataset.revision) < wanted)) return page.sheet.loaded().then(() => true);
      await pause(GLANCE_MS);
    }
    return false;
  }

  // For a button with a script of its own. A second tap on it waits until the result of this one is on the screen.
  page.postFrom = function (button, path, fields) {
    const sent = page.post(path, fields);
    page.guard.expect(button, sent.then((worked) => worked && drawn()));
    return sent;
  };

  // Gives the server's reply, or an error. Safari 26.5 may send a File as an empty body, so its bytes are read first.
  page.upload = async function (path, file, query) {
    const reader = new FileReader();
    await new Promise((done) => {
      reader.onloadend = done;
      reader.readAsArrayBuffer(file);
    });
    if (reader.error) return { error: document.body.dataset.unread };
    const headers = { "Content-Type": file.type || "application/octet-stream" };
    return replyTo(fetch(page.url(path, query), { method: "POST", headers, body: reader.result }))
      .catch(() => ({ error: document.body.dataset.unsent }));
  };

  page.confirmed = function (question, yes) {
    const dialog = document.getElementById("confirm"), refocus = page.rememberFocus();
    dialog.querySelector("p").textContent = question;
    dialog.querySelector("[data-confirmed=yes]").textContent = yes;
    dialog.hidden = false;
    dialog.querySelector("button").focus();
    return new Promise((resolve) => {
      dialog.onclick = (event) => {
        const button = event.target.closest("[data-confirmed]");
        if (!button && event.target !== dialog) return;
        dialog.hidden = true;
        refocus();
        resolve(Boolean(button) && button.dataset.confirmed === "yes");
      };
    });
  };

  async function send(asked) {
    for (const fields of [].concat(JSON.parse(asked.body))) {
      if ("presser" in asked) fields.presser = presser;
      if ("dated" in asked) Object.assign(fields, page.evening());
      const refused = "revision" in fields && page.guard.rewinding(fields.revision);
      if (await page.post(asked.post, fields, "patient" in asked)) continue;
      if (refused) refused();
      return false;
    }
    return true;
  }

  async function carryOut(asked) {
    const sheet = page.sheet.showing;
    if (asked.confirm && !(await page.confirmed(asked.confirm, asked.yes))) return false;
    if (asked.go) return page.leave(asked.go, () => send(asked));
    if (!(await send(asked))) return false;
    if (asked.then) page.sheet.open(asked.then);
    else if ("close" in asked && page.sheet.showing === sheet) page.sheet.close();
    return true;
  }

  page.on("click", "[data-post]", (button) => {
    // The button may be redrawn while we wait, so what it said at the tap is kept.
    const asked = Object.assign({}, button.dataset), done = carryOut(asked);
    // A difference is right whatever the screen shows, so the next need not wait for it.
    if (!("by" in JSON.parse(asked.body))) page.guard.expect(button, done.then((sent) => sent && drawn()));
  });

  function putBack(input) {
    input.value = input.defaultValue;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // No other script hears of anything but a whole number within the box's limits.
  function onlyNumbers(event) {
    const input = event.target, { badInput, stepMismatch, rangeUnderflow, rangeOverflow } = input.validity || {};
    if (input.type !== "number" || !(badInput || stepMismatch || rangeUnderflow || rangeOverflow)) return;
    if (event.type !== "focusout") event.stopPropagation();
    if (event.type === "input") return;
    const { notWhole, tooSmall, tooLarge } = document.body.dataset;
    if (badInput || stepMismatch) page.toast(notWhole);
    else page.toast(rangeUnderflow ? tooSmall.replace("{n}", input.min) : tooLarge.replace("{n}", input.max));
    putBack(input);
  }
  // Letters in a box that was empty are no change.
  ["input", "change", "focusout"].forEach((type) => document.addEventListener(type, onlyNumbers, true));

  // What is typed replaces the number. Beside a box's 0, a 31 would be 310.
  page.on("focusin", "input[type=number]", (input) => input.select());

  page.on("change", "[data-number]", async (input) => {
    const typed = input.value, fields = Object.assign(JSON.parse(input.dataset.body), { value: Number(typed) });
    input.blur();
    const taken = typed !== "" && (await page.post(input.dataset.number, fields));
    if (!taken && input.value === typed) putBack(input);
  });

  // Bound to the field itself: while the camera is open, an update may take the field off the page.
  page.on("click", "[data-photo]", (input) => (input.onchange = () => upload(input)));
  page.on("change", "[data-photo]", upload);

  async function upload(input) {
    const photo = input.files[0];
    if (!photo) return;
    input.value = "";
    if (!("stays" in input.dataset)) page.sheet.close();
    page.toast(document.body.dataset.reading, true);
    const toasts = page.toasts, reply = await page.upload(input.dataset.photo, photo);
    // The sheet on which it is checked opens by itself, but never in place of one that someone is using.
    const opens = reply.sheet && !page.sheet.showing;
    tell(opens || (reply.sheet && "stays" in input.dataset) ? {} : reply, toasts);
    if (opens) page.sheet.open(reply.sheet);
  }
})();
