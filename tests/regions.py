"""A page without a browser: it takes the stream's events, and holds the HTML that they add up to."""

import re

TAG = re.compile(r"<(/?)([a-z][\w-]*)[^>]*?(/?)>")
VOID = {"br", "hr", "img", "input", "wbr"}


def element_at(html, start):
    depth = 0
    for tag in TAG.finditer(html, start):
        closing, name, closed = tag.groups()
        depth += -1 if closing else not (closed or name in VOID)
        if depth == 0:
            return html[start : tag.end()]
    raise AssertionError(f"never closed: {html[start : start + 200]}")


def elements(event):
    """The regions and moments of an event, as (name, HTML)."""
    html = "\n".join(line[6:] for line in event.decode().split("\n") if line.startswith("data: "))
    while html := html.strip():
        named = re.match(r'<[\w-]+ data-region="([^"]+)"', html)
        assert named, f"a region must be one element: {html[:200]}"
        element = element_at(html, 0)
        yield named[1], element
        html = html[len(element) :]


class Page:
    def __init__(self):
        self.html, self.moments, self.changed = "", [], []

    def take(self, event):
        self.changed = []
        for name, element in elements(event):
            if name == "moment":
                self.moments.append(element)
                continue
            self.changed.append(name)
            if name == "frame":
                self.html = element
            else:
                start = re.search(rf'<[\w-]+ data-region="{name}"', self.html).start()
                self.html = self.html[:start] + element + self.html[start + len(element_at(self.html, start)) :]
        return self.html
