"""The page is type-checked against types.js, so that must say what the referee really sends and takes."""

import re

from simulation.table import ROOT
from threeman.views import pad
from threeman.web import taps


def test_the_pages_types_name_only_fields_that_the_referee_has():
    source = (ROOT / "threeman/web/static/types.js").read_text("utf-8")
    listed = re.findall(r"@typedef \{object\} (\w+)((?:\s+\* @property .*)+)", source)
    inline = re.findall(r"@typedef \{.*?\{ (.*) \}\} (\w+)", source)
    types = {name: re.findall(r"(\w+)$", body, re.MULTILINE) for name, body in listed}
    types |= {name: re.findall(r"(\w+)\??:", body) for body, name in inline}
    shapes = {name: shape for name in types if (shape := getattr(pad, name, getattr(taps, name, None)))}
    assert shapes.keys() >= {"Pad", "Place", "Button", "Sent"}
    for name, shape in shapes.items():
        if name != "Command":
            assert set(types[name]) <= set(shape.__struct_fields__), name
