"""Reading a picture back."""

from xml.etree import ElementTree


def marked(svg, attribute):
    elements = ElementTree.fromstring(svg).iter()
    return {each.get(attribute): each for each in elements if each.get(attribute)}


def words(element):
    return " ".join(element.itertext())
