"""The countries as a schematic of our own, and what its tiles show of a position."""

from __future__ import annotations

from typing import Final

from labsim.engine.layout import Layout, Space
from labsim.games.terror_war.data.components import SHIPPED
from labsim.games.terror_war.data.names import kebab, name_of, regions

PLACES: Final = {
    "turkey": (2.3, 0.0),
    "stans": (4.8, 0.0),
    "lebanon": (0.0, 1.0),
    "syria": (1.15, 1.0),
    "iraq": (2.3, 1.0),
    "iran": (3.9, 1.0),
    "afghanistan": (5.4, 1.0),
    "israel": (0.0, 2.0),
    "jordan": (1.15, 2.0),
    "kuwait": (3.0, 2.0),
    "pakistan": (4.8, 2.0),
    "egypt": (0.0, 3.0),
    "saudi_arabia": (2.0, 3.0),
    "gulf_states": (3.4, 3.0),
}
CONTESTED: Final = (
    *("afghanistan", "pakistan", "iran", "iraq", "syria"),
    *("egypt", "saudi_arabia", "gulf_states"),
)
"""Those that can be invaded, or have an insurgency (3.5, 11.17)."""

LAYOUT: Final = Layout(
    spaces=tuple(
        Space(kebab(id_), name_of(id_), *PLACES[id_], contested=id_ in CONTESTED)
        for id_ in regions("country")
    ),
    areas=(),
    links=tuple(
        (kebab(id_), kebab(other))
        for id_ in regions("country")
        for other in SHIPPED["regions"][id_]["adjacent"]
        if other in PLACES and id_ < other
    ),
    far_links=(),
)
