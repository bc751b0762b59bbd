// Buttons and fields that send a request: data-post, data-number and data-photo.
"use strict";

(function () {
  const TRIES = 4, PATIENCE_MS = 3000;
  // A button that has only just appeared was not what the finger was aiming at.
  const SETTLE_MS = 700;
  const presser = page.unique();
  let lastNext = -Infinity, lastPost = -Infinity;

  page.justPosted = (event) => event.timeStamp - lastPost < SETTLE_MS;

  // Success clears an old message, but not one that came while the request was on its way.
  function tell(reply, toastsBefore) {
    if (reply.error || reply.message || page.toasts === toastsBefore) page.toast(reply.error || reply.message || "");
    return !reply.error;
  }

  async function replyTo(request) {
    const response = await request;
    const body = await response.json().catch(() => ({}));
    return response.ok ? body : { error: body.error || document.body.dataset.unsent };
  }

  // The id makes it safe to send again when no reply comes.
  page.post = async function (path, fields) {
    const body = JSON.stringify(Object.assign({ id: page.unique() }, fields));
    const headers = { "Content-Type": "application/json", Prefer: "return=minimal" };
    const toasts = page.toasts;
    for (let tried = 0; tried < TRIES; tried++) {
      const abort = new AbortController();
      const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
      try {
        return tell(await replyTo(fetch(page.url(path), { method: "POST", headers, body, signal: abort.signal })), toasts);
      } catch (error) {
        await new Promise((resume) => setTimeout(resume, 500));
      } finally {
        clearTimeout(timer);
      }
    }
    page.toast(document.body.dataset.unsent, true);
    return false;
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

  // The server guards Next against other people. This guards it, and whatever takes its place, against a double tap.
  // It goes by when the finger came down, since a slow tablet may handle the second tap much later.
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-settled], #next");
    if (!button) return;
    if (event.timeStamp - lastNext < SETTLE_MS) {
      event.preventDefault();
      event.stopPropagation();
      page.toast(document.body.dataset.justPressed);
    } else if (button.dataset.post) {
      lastNext = event.timeStamp;
    }
  }, true);

  async function send(asked) {
    for (const fields of [].concat(JSON.parse(asked.body))) {
      if ("presser" in asked) fields.presser = presser;
      if ("dated" in asked) Object.assign(fields, page.evening());
      if (!(await page.post(asked.post, fields))) return false;
    }
    return true;
  }

  page.on("click", "[data-post]", async (button, event) => {
    // The button may be redrawn while we wait, so what it said at the tap is kept.
    const asked = Object.assign({}, button.dataset);
    const sheet = page.sheet.showing;
    lastPost = event.timeStamp;
    if (asked.confirm && !(await page.confirmed(asked.confirm, asked.yes))) return;
    if (asked.go) return page.leave(asked.go, () => send(asked));
    if (!(await send(asked))) return;
    if (asked.then) page.sheet.open(asked.then);
    else if ("close" in asked && page.sheet.showing === sheet) page.sheet.close();
  });

  page.on("change", "[data-number]", (input) => {
    if (input.value === "") input.value = input.defaultValue;
    else page.post(input.dataset.number, Object.assign(JSON.parse(input.dataset.body), { value: Number(input.value) }));
    input.blur();
  });

  // Bound to the field itself: while the camera is open, an update may take the field off the page.
  page.on("click", "[data-photo]", (input) => (input.onchange = () => upload(input)));
  page.on("change", "[data-photo]", upload);

  async function upload(input) {
    const photo = input.files[0];
    if (!photo) return;
    input.value = "";
    page.sheet.close();
    page.toast(document.body.dataset.reading, true);
    const toasts = page.toasts;
    tell(await page.upload(input.dataset.photo, photo), toasts);
  }
})();
