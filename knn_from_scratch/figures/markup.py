"""Elements of SVG and HTML, in which text stays text."""

import html
import re

NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """Make any text safe to put in an element or an attribute."""
    return html.escape(NOT_ALLOWED_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text))


def element(name: str, markup: str = "", /, **attributes: str | float) -> str:
    """An element around `markup`. Attribute names take _ for -, and numbers are rounded.

    >>> element("circle", r=1 / 3, class_="a<b", stroke_width=2)
    '<circle r="0.33" class="a&lt;b" stroke-width="2"></circle>'
    """
    opening = name
    for key, value in attributes.items():
        shown = escape(value) if isinstance(value, str) else f"{round(value, 2):g}"
        opening += f' {key.strip("_").replace("_", "-")}="{shown}"'
    return f"<{opening}>{markup}</{name}>"


def text(words: str, x: float, y: float, anchor: str = "middle", **attributes: str) -> str:
    """One line of text in a plot."""
    return element("text", escape(words), x=x, y=y, text_anchor=anchor, **attributes)
