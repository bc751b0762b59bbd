// What cannot be read, in whatever is uppermost: text that an ellipsis cuts, text over text, and small type.
(function () {
  // A name of this many letters is ordinary. Only a longer one, or the step that Undo names, may end in an ellipsis.
  const ORDINARY = 12, SHORTENED = "bdi, .table-name, .rewind small";
  const WIDE = /[\u3000-\u9fff\uff00-\uffef]/, SLACK = 1.5;
  // The display's type goes by its width, since a television is read from one distance whatever its resolution.
  const LEAST_PX = 16, LEAST_ON_DISPLAY_PX = 28, DISPLAY_PX = 1920;
  const range = document.createRange();
  const quoted = (words) => `“${words.trim().replace(/\s+/g, " ").slice(0, 40)}”`;
  const uppermost = () =>
    ["#confirm", "#moment", "#sheet"].map((id) => document.querySelector(`${id}:not([hidden])`)).find(Boolean) || document.body;
  const visible = (element) => !element.closest(".unseen, option") && element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

  function* holders(element) {
    for (; element !== document.body; element = element.parentElement) yield [element, getComputedStyle(element)];
  }

  function texts() {
    const found = [], walker = document.createTreeWalker(uppermost(), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) if (walker.currentNode.data.trim() && visible(walker.currentNode.parentElement)) found.push(walker.currentNode);
    return found;
  }

  // A line's box is taller than its letters.
  function lines(text, end = text.length) {
    range.setStart(text, 0);
    range.setEnd(text, end);
    const inked = ({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 4, bottom: bottom - height / 4 });
    return [...range.getClientRects()].filter((line) => line.width).map(inked);
  }

  function ordinaryLength(text) {
    let end = text.data.search(/\S/);
    for (let letters = 0; letters < ORDINARY && end < text.length; end++) letters += WIDE.test(text.data[end]) ? 2 : 1;
    return end;
  }

  function isCut(text) {
    const needed = lines(text, text.parentElement.closest(SHORTENED) ? ordinaryLength(text) : text.length);
    return [...holders(text.parentElement)].some(([holder, style]) => {
      if (style.overflowX === "visible" || (style.textOverflow !== "ellipsis" && style.webkitLineClamp === "none")) return false;
      // The least excess costs whole letters, so there is next to no slack.
      const box = holder.getBoundingClientRect();
      const left = box.left + parseFloat(style.paddingLeft) - 0.1, right = box.right - parseFloat(style.paddingRight) + 0.1;
      return needed.some((line) => line.left < left || line.right > right || line.bottom > box.bottom + SLACK);
    });
  }

  window.ellipses = () => texts().filter(isCut).map((text) => `${quoted(text.data)} ends in an ellipsis`);

  const common = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;

  // What is left of its lines after scrolling and clipping. A message or a bar that floats over the page is a layer of its own.
  function painted(text) {
    let shown = lines(text);
    for (const [holder, style] of holders(text.parentElement)) {
      if (style.overflowX !== "visible" && style.display !== "inline") shown = shown.map((line) => common(line, holder.getBoundingClientRect()));
      if (style.position === "fixed" || style.position === "sticky") return shown.map((line) => ({ text, line, layer: holder }));
    }
    return shown.map((line) => ({ text, line }));
  }

  window.overlaps = function () {
    const all = texts().flatMap(painted).filter(({ line }) => hasArea(line));
    return all.flatMap((one, at) =>
      all.slice(at + 1)
        .filter((other) => one.text !== other.text && one.layer === other.layer && hasArea(common(one.line, other.line)))
        .map((other) => `${quoted(one.text.data)} overlaps ${quoted(other.text.data)}`)
    );
  };

  function scale(element) {
    const size = ({ a, b }) => Math.hypot(a, b);
    if (element.getScreenCTM) return size(element.getScreenCTM());
    return [...holders(element)].reduce((product, [, style]) => product * size(new DOMMatrix(style.transform)), element.currentCSSZoom);
  }

  window.smallType = function () {
    const least = document.querySelector("[data-role=display], .for-display") ? (LEAST_ON_DISPLAY_PX * innerWidth) / DISPLAY_PX : LEAST_PX;
    const pieces = texts().map((text) => [text.data, text.parentElement]);
    for (const element of [...uppermost().querySelectorAll("*")].filter(visible)) {
      if (element.matches("input:not([type=checkbox], [type=radio]), select, textarea")) pieces.push([element.value || element.placeholder || "", element]);
      for (const pseudo of ["::before", "::after"]) {
        const { content } = getComputedStyle(element, pseudo);
        if (/[\p{L}\p{N}]/u.test(content) && !/^(none|normal|url)/.test(content)) pieces.push([content, element, pseudo]);
      }
    }
    return pieces.flatMap(([words, element, pseudo]) => {
      const size = parseFloat(getComputedStyle(element, pseudo).fontSize) * scale(element);
      return size < least - 0.05 ? [`${quoted(words)} is ${size.toFixed(1)} px, under ${Math.round(least)}`] : [];
    });
  };
})();
