// A tap counts only for a control that had been there, with that meaning, long enough to be aimed at.
// The guard notes where every control lies after each change, and looks back from when the finger came down.
"use strict";

(function () {
  const AIM_MS = 400, SLACK_PX = 8, LONGEST_PRESS_MS = 5000, LONGEST_WAIT_MS = 3000, SCROLL_MS = 100;
  // A browser follows a touch with a mouse press of its own making.
  const ECHO_MS = 500;
  const CONTROLS = "button, a[href], summary, label, [role=button], [data-post], [data-sheet]";
  // What lies over the page, the uppermost first. A tap on one means something too.
  const COVERS = ["[data-time-up]", "#moment > :first-child", "#confirm", "#sheet"];
  const NO_CONTROLS = "svg, [data-countdown], #toast, #announcer";
  const NOTHING = { covers: [], controls: [] };

  // The clock that stamps the taps.
  const now = () => new Event("now").timeStamp;

  // Meaning

  // The revisions that this page's own presses of Undo and Redo have led through. Any other is someone's new step.
  let rewound = { from: NaN, to: NaN };
  const rewoundFrom = (revision) => (revision > rewound.from && revision <= rewound.to ? rewound.from : revision);

  function request({ post, body, series }) {
    if (!series && !body.includes('"revision"')) return post + body;
    const lasting = (name, value) => (name === "revision" ? rewoundFrom(value) : name === "prompt" ? series : value);
    return post + JSON.stringify(JSON.parse(body), lasting);
  }

  const words = (element) => (element ? element.getAttribute("aria-label") || element.textContent : "");

  function meaning(control) {
    const data = control.dataset;
    if (data.post) return request(data);
    const pressed = control.getAttribute("aria-pressed"), showing = page.sheet.showing;
    if (data.sheet) {
      // A sheet that keeps a draft in its address gives each of its buttons a new one with every tap.
      const path = data.sheet.split("?")[0], drafts = showing && showing.path.split("?")[0] === path;
      const what = drafts && (control.id || words(control.closest("[role=group]")) + words(control));
      return drafts ? [path, what, pressed].join() : data.sheet;
    }
    if (control.matches(".sheet-head [data-close]")) return "close " + showing.path.split("?")[0];
    const question = control.closest("[data-prompt]"), sheet = control.closest(".sheet");
    return JSON.stringify([
      control.id, control.getAttribute("href"), data, pressed, control.id ? words(control) : control.textContent.trim(),
      question && question.dataset.prompt, sheet && words(sheet.querySelector("#sheet-title, #confirm-text")),
    ]);
  }

  // Place

  function covers() {
    const shown = (cover) => cover && !cover.closest("[hidden]") && getComputedStyle(cover).visibility !== "hidden";
    return COVERS.map((selector) => document.querySelector(selector)).filter(shown);
  }

  function controls() {
    const overlay = covers().find((cover) => cover.matches(".overlay"));
    return Array.from((overlay || document).querySelectorAll(CONTROLS)).filter((control) => !control.disabled);
  }

  function survey() {
    return {
      covers: covers().map((element) => ({ element, box: element.getBoundingClientRect() })),
      controls: controls().map((control) => ({ meaning: meaning(control), box: control.getBoundingClientRect() })),
    };
  }

  // The layout on the screen, and those that it has lately replaced.
  let layout = NOTHING, earlier = [], changed = true, timer = null;

  function look() {
    notice(observer.takeRecords());
    if (!changed) return;
    const until = now();
    earlier = earlier.filter((old) => until - old.until < LONGEST_PRESS_MS).concat({ layout, until });
    layout = survey();
    changed = false;
  }

  // Once the change has been painted, measuring costs no layout and delays nothing.
  function change() {
    if (!changed) requestAnimationFrame(() => setTimeout(look));
    changed = true;
  }

  function notice(mutations) {
    const holder = ({ target }) => (target.closest ? target : target.parentElement);
    if (!changed && mutations.map(holder).some((element) => element && !element.closest(NO_CONTROLS))) change();
  }

  function startAfresh() {
    layout = NOTHING;
    changed = false;
    change();
  }

  // Scrolling is the player's own doing, so it moves the controls without making them new.
  function scrolled() {
    clearTimeout(timer);
    timer = setTimeout(() => changed || (layout = survey()), SCROLL_MS);
  }

  const within = (box, point, slack) =>
    box.width > 0 && (!point || (Math.max(box.left - point.x, point.x - box.right, box.top - point.y, point.y - box.bottom) <= slack));

  function wasThere(control, point, old) {
    const cover = old.covers.find(({ box }) => within(box, point, 0));
    if (cover && (point || cover.element.matches(".overlay")) && !cover.element.contains(control)) return false;
    if (!control.matches(CONTROLS)) return Boolean(cover);
    const means = meaning(control);
    return old.controls.some((other) => other.meaning === means && within(other.box, point, SLACK_PX));
  }

  // Taps

  let downAt = -Infinity, liftedAt = -Infinity;

  // A slow tablet handles a press long after it was made. After a sleep, Safari may stamp touches by another clock.
  const stamp = (event) => (Math.abs(now() - event.timeStamp) < LONGEST_PRESS_MS ? event.timeStamp : now());

  // A browser gives a near miss to the nearest control. A key has no place.
  function pointOf(event, control) {
    const { clientX, clientY } = event.changedTouches ? event.changedTouches[0] : event;
    if (clientX === undefined || (event.type === "click" && !event.detail)) return null;
    const box = control.getBoundingClientRect(), clamp = (least, value, most) => Math.max(least, Math.min(value, most));
    return { x: clamp(box.left, clientX, box.right), y: clamp(box.top, clientY, box.bottom) };
  }

  function ignore(control, why) {
    page.toast(why || document.body.dataset.justPressed);
    if (!control || !control.matches(CONTROLS)) return;
    control.classList.add("ignored");
    setTimeout(() => control.classList.remove("ignored"), AIM_MS);
  }

  function admits(control, event) {
    look();
    const point = event && pointOf(event, control), since = Math.max(downAt, now() - LONGEST_PRESS_MS) - AIM_MS;
    const late = control.dataset.timeUp !== undefined;
    if (!late && !page.leaving && earlier.every((old) => old.until <= since || wasThere(control, point, old.layout))) return true;
    ignore(control, late && document.body.dataset.tooLate);
    return false;
  }

  function controlAt(target) {
    // Beside a sheet, or anywhere on a moment or the alarm.
    const isTapped = (cover) => (cover.matches(".overlay") ? cover === target : cover.contains(target));
    return target.matches("input:not(.unseen), select") ? null : target.closest(CONTROLS) || covers().find(isTapped);
  }

  // A tap that repeats one whose result is not drawn yet waits for that. It counts if its control is still there.

  const unanswered = new Set();
  let queue = [];
  const waitsFor = (tap, first) => tap.meaning === first.meaning || (first.drafts && tap.inSheet);
  const mustWait = (tap) => Array.from(unanswered).some((first) => waitsFor(tap, first));

  function release(first, drawn) {
    if (!unanswered.delete(first)) return;
    const taps = queue;
    queue = [];
    taps.forEach((tap) => {
      if (!drawn && waitsFor(tap, first)) return;
      if (mustWait(tap)) return queue.push(tap);
      const twins = controls().filter((control) => meaning(control) === tap.meaning);
      const twin = twins.includes(tap.control) ? tap.control : twins.length === 1 && twins[0];
      if (twin) twin.click();
      else ignore();
    });
  }

  document.addEventListener("click", (event) => {
    const control = controlAt(event.target);
    // Neither a script's own click nor Enter in a form's field is aimed.
    if (!control || (!event.detail && !(event.isTrusted && control.contains(document.activeElement)))) return;
    if (admits(control, event)) {
      if (!control.matches("button:not([data-hold])")) return;
      const tap = { control, meaning: meaning(control), inSheet: Boolean(control.closest("#sheet")) };
      if (!mustWait(tap)) return;
      queue.push(tap);
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);

  const listen = (type, handle) => document.addEventListener(type, handle, { capture: true, passive: type !== "keydown" });
  listen("touchstart", (event) => (downAt = stamp(event)));
  listen("touchend", (event) => (liftedAt = stamp(event)));
  listen("mousedown", (event) => stamp(event) - liftedAt > ECHO_MS && (downAt = stamp(event)));
  listen("keydown", (event) => {
    if (!event.repeat) downAt = stamp(event);
    // A key that is kept down would press whatever came next.
    else if (event.key === "Enter") event.preventDefault();
  });
  listen("scroll", scrolled);
  listen("load", change);
  listen("animationend", (event) => event.target.matches(COVERS.join()) && change());
  listen("visibilitychange", startAfresh);
  listen("DOMContentLoaded", startAfresh);
  window.addEventListener("pageshow", (event) => event.persisted && startAfresh());
  window.addEventListener("resize", change);
  const observer = new MutationObserver(notice);
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });

  page.guard = {
    look,
    admits,
    queued: () => queue.length,

    // `drawn` says whether this control's tap worked, once its result is on the screen. With `drafts`, that result
    // changes every button of the sheet, so all of them wait.
    expect(control, drawn, drafts) {
      const first = { meaning: meaning(control), drafts };
      unanswered.add(first);
      drawn.then((worked) => release(first, worked));
      setTimeout(() => {
        if (unanswered.has(first) && queue.some((tap) => waitsFor(tap, first))) page.toast(document.body.dataset.unsent);
        release(first, false);
      }, LONGEST_WAIT_MS);
    },

    // Undo that follows this page's own Undo is the same button still. A refusal shows that it was not our step.
    rewinding(revision) {
      const before = rewound;
      rewound = { from: rewoundFrom(revision), to: revision + 1 };
      return () => (rewound = before);
    },
  };
})();
