"""The layout that a recogniser assumes unless it is told another, drawn from measurements of printed cards.

A dark border holds a light frame. The header has two discs and the title, and six tabs run down the left of the art.
"""

from vision.layout import Box, CardLayout, Disc, Drawing, Gradient, Keyword, Numbers, Panel, Polygon, TitleLayout

_TAB_TOPS = range(120, 480, 62)
_FRAME: Drawing = (
    Panel(Box(0, 0, 372, 520), 22),
    Panel(Box(24, 24, 348, 496), 115),
    Gradient(Box(24, 24, 348, 111), rows=(24, 31, 42, 66, 110), greys=(190, 250, 170, 98, 140)),
    Panel(Box(24, 111, 341, 489), 70),
    Panel(Box(24, 111, 54, 489), 25),
    Panel(Box(24, 489, 341, 491), 210),
    *(Panel(Box(24, top, 54, top + 50), 105) for top in _TAB_TOPS),
    *(Panel(Box(34, top + 16, 43, top + 34), 170) for top in _TAB_TOPS),
)
_NUMBERED_DISCS = (
    Disc((68, 68), 33, 195),
    Disc((110, 68), 23, 225),
    Panel(Box(61, 50, 76, 86), 110),
    Panel(Box(105, 57, 115, 80), 130),
)
_ACTION_ICON = Panel(Box(36, 36, 100, 100), 60)
_CIRCLE = (Disc((69, 68), 37, 45), Disc((69, 68), 34, 195))
_HALO = (Disc((69, 68), 53, 90), Disc((69, 68), 48, 180), Disc((69, 68), 37, 55), Disc((69, 68), 34, 250))
_DIAMOND = (
    Polygon(((35, 68), (68, 28), (101, 68), (68, 108)), 35),
    Polygon(((40, 68), (68, 33), (96, 68), (68, 103)), 228),
)
_NUMBERS = (
    Polygon(((85, 68), (97, 46), (123, 46), (135, 68), (123, 90), (97, 90)), 35),
    Polygon(((89, 68), (99, 49), (121, 49), (131, 68), (121, 87), (99, 87)), 250),
    Panel(Box(57, 49, 80, 87), 140),
    Panel(Box(104, 57, 116, 80), 130),
)

DEFAULT_LAYOUT = CardLayout(
    size=(372, 520),
    frame_inset=24,
    header_bottom=111,
    drawings=((*_FRAME, *_NUMBERED_DISCS), (*_FRAME, _ACTION_ICON)),
    art=Box(52, 104, 340, 486),
    texts=(Box(140, 46, 335, 96),),
    title=TitleLayout(
        left=135,
        right=344,
        line_height=40,
        lines=((69,), (54, 84)),
        lettering=Box(150, 40, 300, 100),
        coloured=Box(142, 41, 292, 99),
        compared=Box(0.37, 0.08, 0.9, 0.19),
        keywords=(
            Keyword("REBEL", 0),
            Keyword("TERRAFORMING", 33),
            Keyword("ALIEN", 56),
            Keyword("UPLIFT", 115),
            Keyword("IMPERIUM", -56),
            # It is the second line of these titles that is red.
            Keyword("EXPLORE", 0),
            Keyword("CONSUME", 0),
        ),
    ),
    other_titles=(
        ("action-explore-5", "Explore +5"),
        ("action-explore-1-1", "Explore +1,+1"),
        ("action-develop", "Develop"),
        ("action-settle", "Settle"),
        ("action-consume-trade", "Consume Trade"),
        ("action-consume-x2", "Consume 2 x VPs"),
        ("action-produce", "Produce"),
    ),
    headers=tuple((*_FRAME, *shape, *_NUMBERS) for shape in (_CIRCLE, _HALO, _DIAMOND)),
    numbers=Numbers(boxes=(Box(48, 40, 88, 96), Box(95, 49, 125, 87))),
)
