"""What the games' pictures are written with.

A picture has no id, class or style sheet, so that several in one page cannot clash, and it paints its own background.
"""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

_FONTS = "'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif"
_NOT_IN_XML = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, children: Iterable[Element] = (), /, **attributes: str | float) -> Element:
    """An underscore in an attribute's name stands for a hyphen."""
    element = Element(name)
    for key, value in attributes.items():
        element.set(key.replace("_", "-"), value if isinstance(value, str) else f"{value:g}")
    element.extend(children)
    return element


def text(words: str, x: float, y: float, size: float, **attributes: str | float) -> Element:
    """`y` is the middle of a capital letter. Not every renderer can be asked to find that."""
    element = tag("text", x=x, y=y + 0.36 * size, font_size=size, **attributes)
    element.text = _NOT_IN_XML.sub("\ufffd", words)
    return element


def box(x: float, y: float, width: float, height: float, **attributes: str | float) -> Element:
    return tag("rect", x=x, y=y, width=width, height=height, **attributes)


def path(outline: str, fill: str, **attributes: str | float) -> Element:
    return tag("path", d=outline, fill=fill, **attributes)


def placed(parts: Iterable[Element], x: float = 0, y: float = 0, *, turn: float = 0, scale: float = 1) -> Element:
    """The parts, scaled, turned clockwise by degrees, and moved from the origin to the point."""
    steps = [f"translate({x:g} {y:g})", f"rotate({turn:g})" * (turn != 0), f"scale({scale:g})" * (scale != 1)]
    return tag("g", parts, transform=" ".join(filter(None, steps)))


def document(title: str, width: float, height: float, background: str, parts: Iterable[Element]) -> str:
    """Pure ASCII, so that it may be saved in any encoding."""
    name = tag("title")
    name.text = title
    root = tag(
        "svg",
        [name, box(0.5, 0.5, width - 1, height - 1, rx=12, fill=background, stroke="#888"), *parts],
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
        role="img",
        font_family=_FONTS,
        style="max-width:100%;height:auto",
    )
    return tostring(root, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode()
