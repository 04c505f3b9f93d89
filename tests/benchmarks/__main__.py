import importlib
import os
import pkgutil
import sys
import tempfile

GROUPS = [
    module.name
    for module in pkgutil.iter_modules([os.path.dirname(__file__)])
    if not module.name.startswith("_")
]

if __name__ == "__main__":
    missed = False
    with tempfile.TemporaryDirectory() as os.environ["MINECORE_HOME"]:
        for group in sys.argv[1:] or GROUPS:
            if group not in GROUPS:
                sys.exit(f"choose from {', '.join(GROUPS)}")
            for figure in importlib.import_module(f"benchmarks.{group}").figures():
                missed |= figure.missed
                mark = "MISSED" if figure.missed else ""
                print(f"{figure.name:66}{figure.value:9.2f} {mark} {figure.detail}", flush=True)
    sys.exit(missed)
