"""Everything that is worked out for one entry."""

from dataclasses import dataclass

from spatime_ros.benchmark.records import VSI
from spatime_ros.benchmark.score.baselines import baselines
from spatime_ros.benchmark.score.entry import Entry
from spatime_ros.benchmark.score.figures import Figures, figures
from spatime_ros.benchmark.score.marks import Mark, mark
from spatime_ros.benchmark.score.notes import counts, notes
from spatime_ros.benchmark.score.overall import intervals
from spatime_ros.benchmark.score.paper import comparable, differences


@dataclass(frozen=True)
class Scored:
    entry: Entry
    marks: list[Mark]
    figures: Figures


def official_formula(benchmark: str) -> str:
    """Generated questions follow VSTI-Bench's scorer."""
    return "family_mean" if benchmark == VSI else "type_mean"


def score(entry: Entry, seed: int = 0) -> Scored:
    marks = [mark(answer) for answer in entry.answers]
    found, run = figures(marks), entry.run
    about = {
        "format_version": 1,
        "name": entry.name,
        "path": str(entry.path),
        "model": run.model if run else None,
        "trained": run.trained if run else None,
        "offline": entry.offline,
        "benchmark": entry.benchmark if entry.release else None,
        "protocol": run.benchmark.protocol if run else None,
        "release": entry.release,
        "questions": len(marks),
        "benchmark_questions": entry.expected,
        "scenes": entry.scenes,
        **counts(entry),
        "official_overall": found["charitable"][official_formula(entry.benchmark)],
    }
    context = {
        "intervals": intervals(marks, seed),
        "baselines": baselines(entry.answers),
        "differs_from_paper": differences(entry) if comparable(entry) else None,
        "notes": notes(entry),
    }
    return Scored(entry, marks, about | found | context)
