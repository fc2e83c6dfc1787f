"""Test cases for a port to another language: ``python examples/port_cases.py > cases.jsonl``.

Each line is a step as data, with the save `before` it. So it has the `event`, its `effects`, and
the next save as `state`. For Black Ice, change the import. That writes over 100 MB, unless you lower
`max_examples` with `@settings`.
"""

import json

from hypothesis import seed

from tabletop_rules.freeze_tag import strategies, to_dict


@seed(1)
@strategies.every_step()
def write_case(before, step):
    print(json.dumps({"before": to_dict(before), **to_dict(step)}))


if __name__ == "__main__":
    write_case()
