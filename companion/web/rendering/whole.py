"""A page that is drawn whole, from the screen, stands in the frame as one region."""

from markupsafe import Markup

from companion.web.rendering.regions import Region

TEMPLATE = "regions/whole.html"


def page(html: str) -> Region:
    """It draws its own notices and revision."""
    return Region("content", TEMPLATE, Markup(html))
