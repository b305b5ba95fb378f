"""Reads the package's SVG back."""

import re
from xml.etree import ElementTree

SHAPES = {"svg", "title", "g", "rect", "circle", "ellipse", "path", "text"}


def parsed(svg):
    """The root of a picture, which must be safe to put in a page beside others."""
    assert svg.isascii()
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
        assert element.tag in SHAPES
        assert not {"id", "class"} & element.attrib.keys()
    return root


def located(element, x=0, y=0, scale=1):
    """Each element in the order drawn, with the place of its origin in the picture. Turns are ignored."""
    transform = element.get("transform", "")
    if moved := re.search(r"translate\((\S+) (\S+)\)", transform):
        x, y = x + scale * float(moved[1]), y + scale * float(moved[2])
    if scaled := re.search(r"scale\(([^ )]+)\)", transform):
        scale *= float(scaled[1])
    yield element, x, y
    for child in element:
        yield from located(child, x, y, scale)


def words(element):
    return [text.text for text in element.iter("text")]
