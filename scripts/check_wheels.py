"""Check that no platform needs a compiler: `uv run python -m scripts.check_wheels`.

Resolves the runtime dependencies and the dev group to wheels alone, and installs nothing.
"""

import os
import subprocess
import sys
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = {
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    # onnxruntime's last wheels for Intel Macs predate Python 3.14.
    "x86_64-apple-darwin": PYTHONS[:-1],
}
OLDEST_MACOS = {"aarch64-apple-darwin": "14.0", "x86_64-apple-darwin": "13.0"}


def problem(platform: str, python: str) -> str | None:
    """uv's explanation, if some dependency has no wheel there."""
    result = subprocess.run(
        [
            *("uv", "pip", "compile", "--quiet", "pyproject.toml", "--group", "dev"),
            *("--only-binary", ":all:", "--python", sys.executable),
            *("--python-platform", platform, "--python-version", python),
        ],
        cwd=Path(__file__).resolve().parents[1],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS.get(platform, "")},
        capture_output=True,
        encoding="utf-8",
    )
    return result.stderr if result.returncode else None


def main() -> int:
    failed = False
    for platform, pythons in PLATFORMS.items():
        for python in pythons:
            explanation = problem(platform, python)
            print(f"{platform}, Python {python}: {explanation or 'ok'}")
            failed |= explanation is not None
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
