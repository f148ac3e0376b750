#!/usr/bin/env python3
"""Draws the CUDA plugin's proofs beside a peer's, from lines of `snarkplug bench --json`."""

import argparse
import json
import sys
from html import escape
from pathlib import Path
from typing import Any

# The peers' milliseconds on an H100. docs/performance.md says how they ran.
PEER_PROOFS = {"eddsa": 23.2, "sha16": 14.9, "rsa": 51.8, "sha20": 50.9, "email": 122.0,
               "sha22": 104.0, "dense20": 88.0, "dense22": 215.0}

# The peer ran with these settings, so a line with others is not comparable.
PEER_SETTINGS = {"plugin": "cuda", "curve": "bn254", "checked": True, "devices": 1, "tables": True,
                 "budget_bytes": 0}

WIDTH, MARGIN, BARS_LEFT, BARS_WIDTH = 760, 20, 110, 490
BAR_HEIGHT, ROW_HEIGHT = 13, 52
OPTIMIZED, PLAIN, PEER, INK, FAINT_INK = "#1763b8", "#7fb0e6", "#c3c8cf", "#1f2328", "#59636e"
LEGEND = {OPTIMIZED: "snarkplug with .opt", PLAIN: "snarkplug", PEER: "RISC Zero's prover"}

# For each workload, the milliseconds that the bar of each colour shows.
Times = dict[str, dict[str, float]]


def is_comparable(line: dict[str, Any]) -> bool:
    """Whether it is of a proof from a witness, of a workload that the peer ran."""
    return (line["name"] in PEER_PROOFS and "inputs" not in line
            and all(line.get(key, wanted) == wanted for key, wanted in PEER_SETTINGS.items())
            and line.get("count", 1 << line["log2"]) == 1 << line["log2"])


def read_times(path: Path) -> tuple[Times, set[str]]:
    """The times with verification, and their devices. The last line of a kind counts."""
    times: Times = {}
    devices = set()
    for number, text in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        try:
            if text.strip() and is_comparable(line := json.loads(text)):
                bars = times.setdefault(line["name"], {PEER: PEER_PROOFS[line["name"]]})
                colour = OPTIMIZED if line.get("optimized") else PLAIN
                bars[colour] = float(line["median_ms"]) + float(line["verify_ms"])
                devices.add(line["device"])
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            sys.exit(f"{path}:{number}: not a line of `snarkplug bench --json`: {error!r}")
    return times, devices


def label(x: float, y: float, words: str, size: int = 13, fill: str = INK, anchor: str = "start",
          weight: str = "normal") -> str:
    return (f'<text x="{x:.1f}" y="{y}" font-size="{size}" fill="{fill}" text-anchor="{anchor}" '
            f'font-weight="{weight}">{escape(words)}</text>')


def box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{height}" fill="{fill}"/>'


def bar(y: int, width: float, milliseconds: float, fill: str, ink: str) -> list[str]:
    figure = f"{milliseconds:.0f}" if milliseconds >= 100 else f"{milliseconds:.3g}"
    return [box(BARS_LEFT, y, width, BAR_HEIGHT, fill),
            label(BARS_LEFT + width + 6, y + BAR_HEIGHT - 2, f"{figure} ms", 12, ink)]


def draw_row(y: int, name: str, bars: dict[str, float]) -> list[str]:
    scale, middle = BARS_WIDTH / max(bars.values()), y + 2 * BAR_HEIGHT - 1
    best = min(time for colour, time in bars.items() if colour != PEER)
    parts = [label(BARS_LEFT - 10, middle, name, anchor="end"),
             label(WIDTH - MARGIN, middle, f"{bars[PEER] / best:.1f}×", 14, anchor="end",
                   weight="bold")]
    for place, colour in enumerate(LEGEND):
        if colour in bars:
            parts += bar(y + place * (BAR_HEIGHT + 1), bars[colour] * scale, bars[colour], colour,
                         FAINT_INK if colour == PEER else INK)
    return parts


def draw(times: Times, devices: set[str]) -> str:
    title = f"Median time for a proof on {', '.join(sorted(devices))}"
    note = "Ours include verifying the proof, and the peer's do not. Each row has its own scale."
    parts = [label(MARGIN, 30, title, 17, weight="bold"), label(MARGIN, 50, note, fill=FAINT_INK),
             label(WIDTH - MARGIN, 77, "speed-up", 12, FAINT_INK, "end")]
    for x, (colour, who) in zip((BARS_LEFT, 290, 410), LEGEND.items()):
        parts += [box(x, 66, BAR_HEIGHT, BAR_HEIGHT, colour), label(x + BAR_HEIGHT + 6, 77, who)]
    y = 98
    for name in PEER_PROOFS:
        if name in times:
            parts += draw_row(y, name, times[name])
            y += ROW_HEIGHT
    height = y + MARGIN // 2
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
                      f'viewBox="0 0 {WIDTH} {height}" font-family="Helvetica, Arial, sans-serif">',
                      f"<title>{escape(title)}</title>", box(0, 0, WIDTH, height, "#fff"), *parts,
                      "</svg>\n"])


def main() -> None:
    here = Path(__file__).parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", nargs="?", type=Path, default=here / "performance.jsonl")
    parser.add_argument("picture", nargs="?", type=Path, default=here / "performance.svg")
    arguments = parser.parse_args()
    try:
        times, devices = read_times(arguments.lines)
        if not times:
            sys.exit(f"{arguments.lines}: no line is of a workload that the peer ran")
        arguments.picture.write_text(draw(times, devices), encoding="utf-8")
    except (OSError, UnicodeDecodeError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
