// The controls and messages that lie outside the safe area, and that no scrolling brings into it.
window.outOfReach = function (insets) {
  const SLACK = 1;
  const root = document.querySelector("#confirm:not([hidden]), #sheet:not([hidden])") || document.body;
  const messages = [...document.querySelectorAll("#toast, #stale, .notice")], hidden = messages.filter((each) => each.hidden);
  const found = new Set();
  hidden.forEach((message) => (message.hidden = false));
  const things = [...root.querySelectorAll("a[href], button, input:not(.unseen), label, select, summary"), ...messages]
    .filter((thing) => thing.checkVisibility());

  // The part of it that the boxes round it let show, and whether it stays put when the page scrolls.
  function placed(thing) {
    let { top, right, bottom, left } = thing.getBoundingClientRect(), pinned = false;
    for (let holder = thing; holder !== document.body; holder = holder.parentElement) {
      const { overflowY, position } = getComputedStyle(holder);
      pinned = pinned || position === "fixed" || position === "sticky";
      if (overflowY === "visible") continue;
      const box = holder.getBoundingClientRect();
      [top, left] = [Math.max(top, box.top), Math.max(left, box.left)];
      [bottom, right] = [Math.min(bottom, box.bottom), Math.min(right, box.right)];
    }
    const room = { top, left, right: innerWidth - right, bottom: innerHeight - bottom };
    return bottom > top && right > left && bottom > 0 && top < innerHeight && { room, pinned };
  }

  for (const [scrolledTo, y] of [["bottom", 1e6], ["top", 0]]) {
    scrollTo(0, y);
    for (const thing of things) {
      const { room, pinned } = placed(thing) || {};
      for (const edge of room ? ["left", "right", ...(pinned ? ["top", "bottom"] : [scrolledTo])] : []) {
        const name = thing.id || thing.textContent.trim().slice(0, 30) || thing.ariaLabel;
        if (insets[edge] && room[edge] < insets[edge] - SLACK) found.add(`“${name}” is under the ${edge} edge`);
      }
    }
  }
  hidden.forEach((message) => (message.hidden = true));
  return [...found];
};
