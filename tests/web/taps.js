// A hurried finger for the tour. Its events are made here, since a real one takes a frame and there are thousands.
window.finger = (function () {
  const CONTROLS = "button, a[href], summary, label, [role=button], [data-post], [data-sheet], [data-hold]";
  // These change nothing: they say what a page is showing, or ask what is new.
  const CHATTER = /^\/(entering|camera\/look|devices\/keys)$/;
  const SHARED_MARKS = ["sheet", "series", "confirm", "hold", "close", "then", "go"];
  const send = window.fetch, turn = () => new Promise((resume) => setTimeout(resume));
  let done = [], posting = 0, results = [];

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
    if (request.method === "POST" && !CHATTER.test(pathname)) done.push({ path: pathname, body: request.body || "{}" });
    return send(url, request);
  };
  // The tour stays on its page.
  navigation.addEventListener("navigate", (event) => {
    done.push({ path: "go", body: JSON.stringify({ to: new URL(event.destination.url).pathname }) });
    event.preventDefault();
  });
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
    for (const type of ["mousedown", "mouseup", "click"]) {
      target.dispatchEvent(new MouseEvent(type, { ...point, detail: 1, bubbles: true, cancelable: true }));
    }
  }

  // What the page has done since it was last asked.
  async function outcome() {
    do await page.sheet.loaded().then(turn);
    while (posting || probe.requests || page.touching || page.guard.queued());
    return done.splice(0);
  }

  // The tour's page follows no stream, so it is brought up to date by hand.
  async function redraw(html) {
    if (page.leaving) return;
    const main = new DOMParser().parseFromString(html, "text/html").getElementById("main");
    if (main) page.morph(document.getElementById("main"), main.innerHTML);
    page.sheet.refresh();
    await Promise.all(results.splice(0));
    await outcome();
    page.guard.look();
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

  return {
    redraw,
    // A link only loads a page, on which every control is new.
    listed: () => buttons().map((control) => ({ kind: kind(control), name: name(control) })),

    clear() {
      page.sheet.close();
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

    // Says whether the control may be tapped again and again. An earlier tap may have changed a device for good, and taken it away.
    async tapFirst(index, wanted) {
      const control = [buttons()[index], ...buttons()].find((each) => each && name(each) === wanted);
      if (!control) return null;
      control.scrollIntoView({ block: "center" });
      // The guard measures again after a change, and this one moves nothing.
      document.body.classList.toggle("scrolled");
      probe.skip(1000);
      point = middle(control);
      const { series, body = "{}" } = control.dataset;
      const repeats = Boolean(series) || /"(by|revision)":/.test(body) || /^[+−]\d*$/.test(control.textContent.trim());
      results = [];
      tap(control, point);
      return { repeats, sent: await outcome() };
    },

    tapAgain() {
      if (under(point)) tap(under(point), point);
      return outcome();
    },
  };
})();
