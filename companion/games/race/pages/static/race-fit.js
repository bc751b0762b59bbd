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

  // All boxes are changed before any is measured, since each measuring costs a layout. Most need no step at all.
  function fit(boxes) {
    const all = boxes.map((box) => ({ box, steps: stepsOf(box), least: 0, trying: 0 }));
    all.forEach((each) => (each.most = each.steps.length));
    for (let open = all; open.length; open = open.filter((each) => each.least < each.most)) {
      open.forEach((each) => take(each, each.trying));
      open.forEach((each) => {
        if (overflows(each.box)) each.least = Math.min(each.trying + 1, each.most);
        else each.most = each.trying;
        each.trying = (each.least + each.most) >> 1;
      });
    }
    all.forEach((each) => take(each, each.most));
    // An update takes the mark away from whatever it redraws.
    boxes.map(size).forEach((fitted, at) => (boxes[at].dataset.fitted = fitted));
  }

  // A box that holds others comes first, and always: any of them may have changed.
  function fitAll(afresh) {
    const boxes = Array.from(document.querySelectorAll("[data-fit]")), isOuter = (box) => box.querySelector("[data-fit]");
    fit(boxes.filter(isOuter));
    fit(boxes.filter((box) => !isOuter(box) && (afresh || box.dataset.fitted !== size(box))));
  }

  document.addEventListener("updated", () => fitAll(false));
  window.addEventListener("resize", () => fitAll(true));
  fitAll(true);
})();
