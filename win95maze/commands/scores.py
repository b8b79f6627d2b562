"""`win95maze scores`: the best scores, ladders and streak."""

import argparse
import json
from collections.abc import Iterator

from win95maze.engine.sim.mode import TICKS_PER_SECOND
from win95maze.modes.games.game import Rules
from win95maze.modes.games.scores import Entry, Records, read_records, score_text
from win95maze.modes.games.table import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print them as one JSON object")


def run(arguments: argparse.Namespace) -> None:
    records = read_records()
    if arguments.json:
        games = {name: _described(rules, records) for name, rules in GAMES.items()}
        print(json.dumps({"streak": records.streak(), "games": games}))
        return
    lines = [line for rules in GAMES.values() for line in _lines(rules, records)]
    if any(records.dailies.values()):
        lines.append(f"Daily streak: {records.streak()}")
    print("\n".join(lines).strip() or "There are no scores yet. To earn one: win95maze play")


def _lines(rules: Rules, records: Records) -> Iterator[str]:
    tables, levels = records.games.get(rules.name, {}), records.ladders.get(rules.name, {})
    if not tables:
        return
    yield rules.title
    if levels:
        medals = (f"{n} {levels[n].medal(rules.measure) or 'won'}" for n in sorted(levels))
        yield f"  Ladder, {len(levels)} of {len(rules.ladder)}: {', '.join(medals)}"
    for key, table in tables.items():
        yield f"  {key}"
        for entry in table:
            par = "" if entry.par is None else f"par {score_text(rules.measure, entry.par)}"
            score, medal = score_text(rules.measure, entry.score), entry.medal(rules.measure) or ""
            row = f"{score:>11}  {par:<15}  {medal:<6}  {entry.date}  {entry.code or ''}"
            yield f"    {row}".rstrip()
    yield ""


def _described(rules: Rules, records: Records) -> dict[str, object]:
    def number(score: int) -> float:
        return round(score / TICKS_PER_SECOND, 3) if rules.measure == "time" else score

    def win(entry: Entry) -> dict[str, object]:
        return {
            "score": number(entry.score),
            "par": None if entry.par is None else number(entry.par),
            "medal": entry.medal(rules.measure),
            "date": str(entry.date),
            "code": entry.code,
        }

    tables = records.games.get(rules.name, {})
    return {
        "unit": "seconds" if rules.measure == "time" else rules.measure,
        "tables": {key: list(map(win, table)) for key, table in tables.items()},
        "ladder": {str(n): win(each) for n, each in records.ladders.get(rules.name, {}).items()},
        "daily": {str(day): win(each) for day, each in records.dailies.get(rules.name, {}).items()},
    }
