// Folds detail away until each box holds what is in it, since nothing on Race's screens may scroll.
// A box with data-fit="N" takes these steps, as few as will do: the classes fit-1 to fit-N on itself; "dropped" on its
// children with data-drops; "folded" and then "stacked" on those with data-folds. Children go by that number, lowest first.
"use strict";

(function () {
  const size = (box) => box.clientWidth + "x" + box.clientHeight;
  const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

  function stepsOf(box) {
    const marking = (name, className) =>
      Array.from(box.children).filter((child) => child.dataset[name])
        .sort((a, b) => a.dataset[name] - b.dataset[name]).map((child) => [child, className]);
    const levels = Array.from({ length: Number(box.dataset.fit) }, (_, at) => [box, "fit-" + (at + 1)]);
    return levels.concat(marking("drops", "dropped"), marking("folds", "folded"), marking("folds", "stacked"));
  }

  function take({ box, steps }, count) {
    steps.forEach(([element, className], at) => element.classList.toggle(className, at < count));
    const stack = box.querySelector(".stack"), stacked = box.querySelectorAll(".stacked").length;
    if (stack && stacked) stack.dataset.count = stacked;
    else if (stack) delete stack.dataset.count;
  }

  // How many steps each box took last time. It mostly needs as many again.
  const taken = new WeakMap();

  function asBefore(box) {
    const steps = stepsOf(box);
    return { box, steps, least: 0, most: steps.length, trying: Math.min(taken.get(box) || 0, steps.length) };
  }

  // All boxes are changed before any is measured, since each measuring costs a layout.
  function fit(boxes) {
    const all = boxes.map(asBefore);
    for (let open = all, first = true; open.length; open = open.filter((each) => each.least < each.most), first = false) {
      open.forEach((each) => take(each, each.trying));
      open.forEach((each) => {
        const tooFew = overflows(each.box);
        if (tooFew) each.least = Math.min(each.trying + 1, each.most);
        else each.most = each.trying;
        each.overfull = tooFew && each.trying === each.steps.length;
        each.trying = !first ? (each.least + each.most) >> 1 : tooFew ? each.least : each.most - 1;
      });
    }
    all.forEach((each) => {
      take(each, each.most);
      // One that overflows even at its last step starts again from none, or it might stay folded for good.
      taken.set(each.box, each.overfull ? 0 : each.most);
    });
    // An update takes the mark away from whatever it redraws.
    boxes.map(size).forEach((fitted, at) => (boxes[at].dataset.fitted = fitted));
  }

  // A box that holds others comes first. One that holds regions is always fitted, since any of them may have changed.
  function fitAll(afresh) {
    const boxes = Array.from(document.querySelectorAll("[data-fit]")), isOuter = (box) => box.querySelector("[data-fit]");
    // What an update has redrawn gets its steps back before the first layout.
    boxes.filter((box) => !box.dataset.fitted).map(asBefore).forEach((each) => take(each, each.trying));
    const isStale = (box) => afresh || box.dataset.fitted !== size(box) || box.querySelector("[data-region]");
    fit(boxes.filter(isOuter).filter(isStale));
    fit(boxes.filter((box) => !isOuter(box) && isStale(box)));
  }

  document.addEventListener("updated", () => fitAll(false));
  window.addEventListener("resize", () => fitAll(true));
  fitAll(true);
})();
