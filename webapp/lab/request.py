"""Everything that the API and the command line accept beside the table itself."""

from webapp.learning.settings import Settings
from webapp.tables.options import ReadOptions


class RunRequest(Settings, ReadOptions):
    pass
