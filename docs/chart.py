#!/usr/bin/env python3
"""Draws the CUDA plugin's times beside the peers', from lines of `snarkplug bench --json`."""

import argparse
import json
import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, NamedTuple


class Workload(NamedTuple):
    name: str
    log2: int
    curve: str = "bn254"


# Milliseconds on an H100, the faster of sppark and ICICLE. docs/performance.md says how they ran.
PEER_PROOFS = {
    Workload("sha", 16): 10.5,
    Workload("dense", 16): 9.7,
    Workload("sha", 20): 31.7,
    Workload("dense", 20): 54.2,
    Workload("sha", 22): 65.1,
    Workload("dense", 22): 153.6,
    Workload("dense", 24): 561.0,
    Workload("dense", 20, "bls12-381"): 138.0,
}
PEER_OPERATIONS = {
    Workload("msm-g1", 22): 20.2,
    Workload("msm-g2", 22): 65.2,
    Workload("quotient", 22): 6.81,
    Workload("ntt", 16): 0.034,
    Workload("ntt", 20): 0.266,
    Workload("ntt", 22): 1.05,
    Workload("ntt", 24): 4.39,
    Workload("group-fft-g1", 20): 716.0,
}

# The peers ran with these settings, so a line with others is not comparable.
PEER_SETTINGS = {"plugin": "cuda", "checked": True, "devices": 1, "shape": "dense", "order": "NR",
                 "inverse": False, "batch": 1, "budget_bytes": 0}

WIDTH, MARGIN, BARS_LEFT, BARS_WIDTH = 760, 20, 200, 400
BAR_HEIGHT, ROW_HEIGHT = 13, 38
OURS, PEERS, INK, FAINT_INK = "#1763b8", "#c3c8cf", "#1f2328", "#59636e"


@dataclass(frozen=True)
class Row:
    label: str
    ours: float
    peers: float


Times = dict[tuple[Workload, bool], float]


def workload_of(line: dict[str, Any]) -> Workload:
    """A proof's name starts with its circuit's, such as sha20."""
    circuit = re.match(r"(sha|dense)\d", line["name"])
    return Workload(circuit[1] if circuit else line["name"], line["log2"], line.get("curve", ""))


def is_comparable(line: dict[str, Any]) -> bool:
    return (all(line.get(key, wanted) == wanted for key, wanted in PEER_SETTINGS.items())
            and line.get("count", 1 << line["log2"]) == 1 << line["log2"]
            and workload_of(line) in PEER_PROOFS | PEER_OPERATIONS)


def read_times(path: Path) -> tuple[Times, set[str]]:
    """The medians, by workload and use of tables, and their devices. The last line counts."""
    times: Times = {}
    devices = set()
    for number, text in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        try:
            if text.strip() and is_comparable(line := json.loads(text)):
                times[workload_of(line), line.get("tables", True)] = float(line["median_ms"])
                devices.add(line["device"])
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            sys.exit(f"{path}:{number}: not a line of `snarkplug bench --json`: {error!r}")
    return times, devices


def rows_of(times: Times, peers: dict[Workload, float], label_form: str) -> list[Row]:
    return [Row(label_form.format(w.name, w.log2)
                + ("" if w.curve == "bn254" else f", {w.curve.upper()}")
                + ("" if tables else ", no tables"), times[w, tables], peer_time)
            for w, peer_time in peers.items() for tables in (True, False) if (w, tables) in times]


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


def draw_row(y: int, row: Row) -> list[str]:
    scale, middle = BARS_WIDTH / max(row.ours, row.peers), y + BAR_HEIGHT + 5
    return [label(BARS_LEFT - 10, middle, row.label, anchor="end"),
            *bar(y, row.ours * scale, row.ours, OURS, INK),
            *bar(y + BAR_HEIGHT + 1, row.peers * scale, row.peers, PEERS, FAINT_INK),
            label(WIDTH - MARGIN, middle, f"{row.peers / row.ours:.2f}×", 14, anchor="end",
                  weight="bold")]


def draw(sections: dict[str, list[Row]], devices: set[str]) -> str:
    title = f"Median times on {', '.join(sorted(devices))}"
    parts = [label(MARGIN, 30, title, 17, weight="bold"),
             label(MARGIN, 50,
                   "Shorter is faster. Each pair has its own scale. BN254 unless named.",
                   fill=FAINT_INK)]
    for x, fill, who in (BARS_LEFT, OURS, "snarkplug"), (320, PEERS, "best of sppark and ICICLE"):
        parts += [box(x, 66, BAR_HEIGHT, BAR_HEIGHT, fill), label(x + BAR_HEIGHT + 6, 77, who)]
    y = 90
    for heading, rows in sections.items():
        if rows:
            parts += [label(MARGIN, y + 20, heading, weight="bold"),
                      label(WIDTH - MARGIN, y + 20, "speed-up", 12, FAINT_INK, "end"),
                      box(MARGIN, y + 27, WIDTH - 2 * MARGIN, 1, PEERS)]
            y += ROW_HEIGHT
        for row in rows:
            parts += draw_row(y, row)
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
            sys.exit(f"{arguments.lines}: no line is of a workload that the peers ran")
        sections = {
            "Warm proof (the peers: the sum of its MSMs and transforms alone)":
                rows_of(times, PEER_PROOFS, "{}{}"),
            "One operation": rows_of(times, PEER_OPERATIONS, "{}, 2^{}"),
        }
        arguments.picture.write_text(draw(sections, devices), encoding="utf-8")
    except (OSError, UnicodeDecodeError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
