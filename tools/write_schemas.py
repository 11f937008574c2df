"""Write the JSON Schemas in schemas/ from the code that reads each kind of file."""

import json
from pathlib import Path

from labsim.experiments.common import study_schema
from labsim.games.labyrinth.scenario_files import json_schema as scenario
from labsim.games.labyrinth.weights import WEIGHTS
from labsim.games.terror_war.scenario_files import json_schema as terror_war
from labsim.games.terror_war.weights import WEIGHTS as TERROR_WAR_WEIGHTS

SCHEMAS = {
    "labyrinth-scenario": scenario,
    "labyrinth-weights": WEIGHTS,
    "terror-war-scenario": terror_war,
    "terror-war-weights": TERROR_WAR_WEIGHTS,
    "study": study_schema,
}

if __name__ == "__main__":
    for name, module in SCHEMAS.items():
        path = Path(__file__).parents[1] / "schemas" / f"{name}.schema.json"
        path.write_text(json.dumps(module.json_schema(), indent=2) + "\n", "utf-8", newline="\n")
