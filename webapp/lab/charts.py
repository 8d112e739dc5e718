"""A run's charts. Accuracy takes a pass over the table for each epoch, so long runs go to the process pool."""

from webapp.figures.charts import Chart, charts
from webapp.lab.lab import Lab
from webapp.lab.on_run import on_run

# Costs in multiply-adds: what a request may spend, and what an epoch and a weight cost the interpreter.
QUICK_WORK = 20_000_000
_EPOCH_WORK = 100_000
_WEIGHT_WORK = 4_000


def charts_of(lab: Lab, run_id: str, language: str) -> list[Chart]:
    run = lab.links.open_run(run_id)
    epoch_work = _EPOCH_WORK + run.timeline.lows[0].size * (_WEIGHT_WORK + 2 * len(run.experiment.source))
    quick = run.timeline.stride == 1 and len(run.timeline.ends) * epoch_work <= QUICK_WORK
    return on_run(lab, run_id, charts, language, quick=quick)
