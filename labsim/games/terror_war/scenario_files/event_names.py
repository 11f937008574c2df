"""How a scenario names an event. Which ones exist is known only once all layers are merged."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final

from labsim.errors import BadInput
from labsim.games.terror_war.data.components import ANNOTATIONS, SHIPPED
from labsim.games.terror_war.data.names import kebab
from labsim.input.names import Names
from labsim.input.problems import quoted
from labsim.input.spelling import key_name, number_in

LONGEST_ID: Final = 60
_PRINTED: Final = Names(
    "event",
    {id_: id_ for id_ in SHIPPED["events"]},
    {event["name"]: id_ for id_, event in SHIPPED["events"].items()},
)


@dataclass(frozen=True)
class EventName:
    """A printed event's id or name, or the id of a new one."""

    hyphens: bool = False
    """A position spells `gulf-war`, and the components `gulf_war`."""

    def read(self, value: Any) -> str:
        id_ = key_name(value)
        if number_in(value) is not None or not 0 < len(id_) <= LONGEST_ID:
            limit = f"a name of up to {LONGEST_ID} letters"
            raise BadInput(f"an event is given by {limit}, not {quoted(value)}")
        if id_ in ("none", "value", *ANNOTATIONS):
            raise BadInput(f"{id_} has another meaning, and cannot be an event's id")
        return self._spelt(_PRINTED.get(id_) or id_)

    def schema(self) -> dict[str, Any]:
        examples = [self._spelt(id_) for id_ in _PRINTED.ids]
        return {"type": "string", "maxLength": LONGEST_ID, "examples": examples}

    def _spelt(self, id_: str) -> str:
        return kebab(id_) if self.hyphens else id_
