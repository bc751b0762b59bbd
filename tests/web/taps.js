// A hurried finger for the tour. Its events are made here, since a real one takes a frame and there are thousands.
window.finger = (function () {
  const CONTROLS = "button, a[href], summary, label, [role=button], [data-post], [data-sheet], [data-hold]";
  // These change nothing: the first only ask what is new, and the others tell the page's stream, of which the tour has none.
  const POLLS = /^\/(camera\/look|devices\/keys)$/, FOR_THE_STREAM = /^\/(entering|ping)$/;
  const PATIENCE_MS = 60000;
  const SHARED_MARKS = ["sheet", "series", "confirm", "hold", "close", "then", "go"];
  const send = window.fetch, turn = () => new Promise((resume) => setTimeout(resume));
  let done = [], posting = 0, results = [];
  // The scene to come back to, and whether the page under its sheet has been changed since.
  let scene = null, changed = false, returning = false;

  const post = page.post, expect = page.guard.expect;
  page.guard.expect = (control, drawn, drafts) => {
    results.push(drawn);
    expect(control, drawn, drafts);
  };
  page.post = (...request) => {
    posting++;
    return post(...request).finally(() => posting--);
  };
  window.fetch = function (url, request = {}) {
    const { pathname } = new URL(url, location.href);
    if (FOR_THE_STREAM.test(pathname)) return Promise.resolve(new Response());
    if (request.method === "POST" && !POLLS.test(pathname)) done.push({ path: pathname, body: request.body || "{}" });
    if (!returning) return send(url, request);
    scene.sheetHtml ??= send(url, request).then((response) => response.text());
    return scene.sheetHtml.then((html) => new Response(html));
  };
  // The tour stays on its page.
  navigation.addEventListener("navigate", (event) => {
    done.push({ path: "go", body: JSON.stringify({ to: new URL(event.destination.url).pathname }) });
    event.preventDefault();
  });
  // Nobody looks, so nothing need be painted.
  document.documentElement.style.opacity = 0;
  Element.prototype.requestFullscreen = () => {};
  window.addEventListener("click", (event) => event.target.type === "file" && event.preventDefault());

  const uppermost = () => document.querySelector("#confirm:not([hidden])") || document.querySelector("#sheet:not([hidden])") || document.body;
  const usable = (control) => !control.disabled && control.checkVisibility({ visibilityProperty: true });
  const controls = () => [...uppermost().querySelectorAll(CONTROLS)].filter(usable);
  const buttons = () => controls().filter((control) => !control.matches("a[href]"));
  const name = (control) => `“${(control.getAttribute("aria-label") || control.textContent).trim().replace(/\s+/g, " ").slice(0, 40)}”`;
  const opened = () => JSON.stringify([page.sheet.showing, document.getElementById("confirm").hidden]);

  function middle(control) {
    const { left, top, width, height } = control.getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  const under = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY);

  function tap(target, point) {
    if (target.closest(":disabled")) return;
    for (const type of ["mousedown", "mouseup", "click"]) {
      target.dispatchEvent(new MouseEvent(type, { ...point, detail: 1, bubbles: true, cancelable: true }));
    }
  }

  // What the page has done since it was last asked.
  async function outcome() {
    const began = performance.now();
    for (let busy = true; busy; ) {
      await page.sheet.loaded().then(turn);
      const doing = { posting, requests: probe.requests, touching: page.touching, queued: page.guard.queued() };
      busy = Object.values(doing).some(Boolean);
      if (busy && performance.now() - began > PATIENCE_MS) throw new Error(`the page stays busy: ${JSON.stringify(doing)}`);
    }
    return done.splice(0);
  }

  function resultsDrawn() {
    const tooLong = new Promise((_, fail) => setTimeout(fail, PATIENCE_MS, new Error("a tap's result never came")));
    return Promise.race([Promise.all(results.splice(0)), tooLong]);
  }

  const mainOf = (html) => new DOMParser().parseFromString(html, "text/html").getElementById("main")?.innerHTML;
  // Without it, the page waits for no step to be shown.
  const forgetRevision = () => document.querySelector("[data-revision]")?.removeAttribute("data-revision");

  function draw(main) {
    if (main) page.morph(document.getElementById("main"), main);
    forgetRevision();
  }

  // The tour's page follows no stream, so it and its sheet are brought up to date by hand.
  function redraw(html) {
    changed = true;
    draw(mainOf(html));
    page.guard.look();
  }

  async function redrawSheet() {
    if (!page.leaving) page.sheet.refresh();
    await resultsDrawn();
    await outcome();
    page.guard.look();
  }

  function closeAll() {
    document.querySelector("#confirm:not([hidden])")?.click();
    page.sheet.close();
  }

  async function comeBack() {
    closeAll();
    page.stay();
    await resultsDrawn();
    if (changed) draw(scene.main);
    changed = false;
    if (scene.sheet) {
      returning = true;
      page.sheet.open(scene.sheet);
      returning = false;
    }
    await outcome();
    if (scene.tap) document.querySelector(scene.tap).click();
  }

  // All that could tell a player, or the companion, one control from another. A series outlasts its prompt.
  function says(control) {
    const { post, body, series, sheet } = control.dataset, question = control.closest("[data-prompt]");
    if (post) return post + (series ? series + JSON.parse(body).choice : body);
    return sheet ? sheet.split("?")[0] : [control.id, question && question.dataset.prompt, !control.id && name(control)].join();
  }

  // Controls of one kind go through the same script, and make the same kind of request.
  function kind(control) {
    const { post = "", body = "{}" } = control.dataset, marks = Object.keys(control.dataset);
    const route = post.replace(/\d+/g, "") + ([].concat(JSON.parse(body))[0].kind || "");
    const isShared = post || "sheet" in control.dataset;
    return [route, isShared ? marks.filter((mark) => SHARED_MARKS.includes(mark)) : marks, uppermost().id].join();
  }

  async function lateTaps(taps) {
    const before = opened();
    taps.forEach(([target, point]) => tap(target, point));
    const faults = (await outcome()).map(({ path, body }) => `a late tap sent ${path} ${body}`);
    return { taps: taps.length, faults: opened() === before ? faults : [...faults, `a late tap opened ${opened()}`] };
  }

  let aims = [], point = null;
  // It has a script of its own, which may change anything on the page.
  const isScripted = (control) => !control.matches("[data-sheet], [data-post]");

  async function aimAt(index, wanted) {
    await comeBack();
    const control = [buttons()[index], ...buttons()].find((each) => each && name(each) === wanted);
    if (!control) return null;
    control.scrollIntoView({ block: "center" });
    // The guard measures again after a change, and this one moves nothing.
    document.body.toggleAttribute("data-scrolled");
    changed = !scene.sheet && isScripted(control);
    probe.skip(1000);
    point = middle(control);
    return control;
  }

  return {
    redraw,
    redrawSheet,

    keep(html, sheet, tap) {
      scene = { main: mainOf(html), sheet, tap };
      changed = false;
      forgetRevision();
      if (tap) document.querySelector(tap).click();
    },

    // A link only loads a page, on which every control is new.
    listed: () => buttons().map((control) => ({ kind: kind(control), name: name(control) })),

    clear() {
      closeAll();
      // Taking the table back uses its revisions again, so the guard must forget those that Undo led through.
      page.guard.rewinding(NaN);
      document.getElementById("main").textContent = "";
      probe.skip(1000);
    },

    // Each control is tapped as the scene appears.
    async tapAllAtOnce() {
      done = [];
      return lateTaps(controls().map((control) => [control, middle(control)]));
    },

    aimAtAll() {
      results = [];
      probe.skip(1000);
      aims = controls().map((control) => ({ point: middle(control), said: says(control), control }));
      aims = aims.filter(({ point, control }) => control.contains(under(point)));
    },

    // Each tap that was aimed lands once the screen has moved on. Where its control still stands, it was meant.
    landAll() {
      const stale = aims.filter(({ point, said }) => {
        const control = under(point).closest(CONTROLS);
        return control && usable(control) && says(control) !== said;
      });
      return lateTaps(stale.map(({ point }) => [under(point), point]));
    },

    // Says whether the control may be tapped again and again, and whether the page itself must now be redrawn.
    async tapFirst(index, wanted) {
      const control = await aimAt(index, wanted);
      if (!control) return null;
      const { series, body = "{}" } = control.dataset, scripted = isScripted(control);
      const repeats = Boolean(series) || /"(by|revision)":/.test(body) || /^[+−]\d*$/.test(control.textContent.trim());
      tap(control, point);
      const sent = await outcome();
      if (sent.length) await redrawSheet();
      return { repeats, scripted, sent, stale: sent.length > 0 && !page.leaving && !page.sheet.showing };
    },

    // How many requests two taps make before any reply.
    async tapBoth(index, wanted) {
      const control = await aimAt(index, wanted);
      tap(control, point);
      tap(under(point), point);
      const requests = posting;
      await outcome();
      return requests;
    },

    tapAgain(html) {
      if (html) redraw(html);
      if (under(point)) tap(under(point), point);
      return outcome();
    },
  };
})();
