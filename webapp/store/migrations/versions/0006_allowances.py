"""What each visitor has stored today."""

import sqlalchemy as sa
from alembic import op

revision = "0006_allowances"
down_revision = "0001_lab"


def upgrade() -> None:
    op.create_table(
        "allowances",
        sa.Column("visitor", sa.Text, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("spent_bytes", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("visitor", "day", name="pk_allowances"),
    )
