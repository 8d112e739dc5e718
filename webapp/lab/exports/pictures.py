"""The figures that can be downloaded or printed. The browser turns them into images."""

from webapp.figures.scenes import scene_for
from webapp.figures.stills import on_paper, still, still_at
from webapp.figures.style import Json
from webapp.lab.charts import charts_of
from webapp.lab.lab import Lab
from webapp.learning.run import Run
from webapp.text.language import translations
from webapp.text.messages import say
from webapp.text.numbers import count_of

_CHARTS = ("updates", "accuracy", "weights")


def plots(run: Run, step: int, language: str) -> dict[str, Json]:
    _, scene = translations(language).gettext, scene_for(run, language)
    title = _("After step %(step)s") % {"step": count_of(step)} if step else _("Before the first step")
    figures = {
        "step": (still_at(run, step, language), title),
        "final": (still(scene, scene.picture(run.weights)), _("With the final W")),
    }
    return {name: on_paper(figure, title, [scene.sample_note]) for name, (figure, title) in figures.items()}


def charts(lab: Lab, run_id: str, language: str) -> dict[str, Json]:
    named = zip(_CHARTS, charts_of(lab, run_id, language), strict=True)
    return {
        name: on_paper(chart.figure, say(chart.title, language), [say(note, language) for note in chart.notes])
        for name, chart in named
    }
