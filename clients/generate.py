"""Writes both clients' types from a server's /openapi.json, given on standard input.

With --check, it fails if they are out of date instead.
"""

import json
import sys
from pathlib import Path
from typing import Any

type Schema = dict[str, Any]

ROOTS = [
    *("SelectRequest", "Selection", "Feedback", "Learned"),
    *("CallRequest", "CallResult", "Outcome"),
    *("RunRequest", "Run", "ClientResult", "Problem"),
]
NOTICE = "Generated from /openapi.json by clients/generate.py. DO NOT EDIT."
# Each type as Python and TypeScript spell it.
ANY = ("Any", "unknown")
SCALARS = {
    "string": ("str", "string"),
    "integer": ("int", "number"),
    "number": ("float", "number"),
    "boolean": ("bool", "boolean"),
    "null": ("None", "null"),
    "object": ("dict[str, Any]", "Record<string, unknown>"),
}


class Types:
    """Declarations in both languages, each after those that it uses."""

    def __init__(self, schemas: dict[str, Schema]) -> None:
        self.schemas = schemas
        self.declared: dict[str, tuple[str, str]] = {}

    def spell(self, schema: Schema) -> tuple[str, str]:
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            if name == "Message":  # left open, so that any SDK's own message type fits
                return ANY
            self.declare(name)
            return name, name
        if "enum" in schema:
            values = [json.dumps(value) for value in schema["enum"]]
            return f"Literal[{', '.join(values)}]", " | ".join(values)
        match schema.get("type"):
            case None:
                return ANY
            case "array":
                python, typescript = self.spell(schema["items"])
                return f"list[{python}]", f"Array<{typescript}>"
            case list(kinds):
                spelt = [self.spell(schema | {"type": kind}) for kind in kinds]
                return " | ".join(s[0] for s in spelt), " | ".join(s[1] for s in spelt)
            case kind:
                return SCALARS[kind]

    def declare(self, name: str) -> None:
        schema = self.schemas[name]
        python, typescript = f"class {name}(TypedDict):\n", f"export interface {name} {{\n"
        for field, inner in schema["properties"].items():
            if field == "stream":  # the method that is called decides it
                continue
            py, ts = self.spell(inner)
            required = field in schema.get("required", [])
            python += f"    {field}: {py if required else f'NotRequired[{py}]'}\n"
            typescript += f"  {field}{'' if required else '?'}: {ts};\n"
        self.declared[name] = python, typescript + "}\n"


def main() -> None:
    types = Types(json.load(sys.stdin)["components"]["schemas"])
    for name in ROOTS:
        types.declare(name)
    python, typescript = zip(*types.declared.values(), strict=True)
    imports = "from typing import Any, Literal, NotRequired, TypedDict\n"
    for name, text in {
        "python/src/toolcrib/types.py": "\n\n".join([f"# {NOTICE}\n\n{imports}", *python]),
        "typescript/src/types.ts": "\n".join([f"// {NOTICE}\n", *typescript]),
    }.items():
        path = Path(__file__).parent / name
        if "--check" not in sys.argv:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} is out of date: pipe /openapi.json to clients/generate.py")


if __name__ == "__main__":
    main()
