"""The jobs that visitors share."""

import sqlalchemy as sa
from alembic import op

revision = "0003_verdicts"
down_revision = "0001_lab"


def upgrade() -> None:
    op.create_table(
        "findings",
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("job_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_findings"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_findings_job_id", ondelete="CASCADE"),
    )
    op.create_index("ix_findings_job_id", "findings", ["job_id"])
