// What does not fit, in the open sheet or else on the page: whatever scrolls sideways, and text that is cut or spills.
window.misfits = function () {
  // People's own names and the step that Undo names may end in an ellipsis. illegible.js says how soon.
  const SHORTENED = "bdi, .table-name, .rewind small";
  // These show as many whole pieces as they have room for.
  const RATIONED = ".primer, .so-far, .decisive.fit-3 > .more";
  const SLACK = 1.5;
  const root = document.querySelector("#confirm:not([hidden]), #sheet:not([hidden])") || document.body;
  const found = new Set(), styles = new Map();
  const style = (element) => styles.get(element) || styles.set(element, getComputedStyle(element)).get(element);
  const name = (element) => element.localName + [...element.classList].map((each) => "." + each).join("");
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";

  if (document.documentElement.scrollWidth > innerWidth) found.add("the page scrolls sideways");
  for (const element of root.querySelectorAll("*")) {
    if (element.scrollWidth > element.clientWidth + 1 && scrolls(style(element).overflowX)) found.add(`${name(element)} scrolls sideways`);
  }

  function cutBy(text, line) {
    // A line's box is taller than its letters.
    const top = line.top + line.height / 4, bottom = line.bottom - line.height / 4;
    let reachable = false, pinned = false, innermost = true;
    for (let holder = text.parentElement; holder !== document.body; holder = holder.parentElement) {
      const { overflowX, overflowY, textOverflow, position, display } = style(holder);
      if (textOverflow === "ellipsis" && holder.matches(SHORTENED)) return null;
      const encloses = overflowX !== "visible" || (!pinned && holder.matches("button, .button, .choice, section, li"));
      if (display === "inline" || display === "contents") continue;
      if (encloses || innermost) {
        const box = holder.getBoundingClientRect();
        if (holder.matches(RATIONED) && (line.left >= box.right || top >= box.bottom)) return null;
        reachable = reachable || scrolls(overflowY);
        if (line.left < box.left - SLACK || line.right > box.right + SLACK) return holder;
        if (encloses && !reachable && (top < box.top - SLACK || bottom > box.bottom + SLACK)) return holder;
      }
      innermost = false;
      pinned = pinned || position === "absolute" || position === "fixed";
    }
    return line.left < -SLACK || line.right > innerWidth + SLACK ? document.body : null;
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!text.data.trim() || parent.closest(".unseen, svg, select") || !parent.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNodeContents(text);
    for (const line of range.getClientRects()) {
      const holder = line.width && cutBy(text, line);
      if (holder) found.add(`“${text.data.trim().slice(0, 40)}” is cut by ${name(holder)}`);
    }
  }
  return [...found];
};
