"""Sentences about quotas, a server's settings and backups."""

from webapp.text.language import N_

SENTENCES = {
    "allowance_spent": N_(
        "You, or others on your network, have stored as much as this server allows in one day. Try a smaller table, "
        "or try again tomorrow."
    ),
    "disk_nearly_full": N_("This server's disk is nearly full, so nothing was saved. Tell whoever runs it."),
    "variable_unreadable": N_("%(name)s cannot be “%(value)s”. Write it like this: %(example)s"),
    "database_url_unknown": N_("Write the database's address like this: postgresql://USER:PASSWORD@HOST/NAME"),
    "postgres_extra_missing": N_("PostgreSQL needs a driver. Install perceptron-lab[postgres]."),
    "database_too_new": N_(
        "This data was written by a newer release of Perceptron Lab (schema %(revision)s). Upgrade before using it."
    ),
    "database_never_used": N_("There is no Perceptron Lab data in %(database)s. Check --data and DATABASE_URL."),
    "database_not_empty": N_(
        "%(database)s already holds data, and nothing was changed. To delete that data, add --replace."
    ),
    "backup_exists": N_("%(file)s already exists. Choose another name."),
    "backup_in_use": N_(
        "%(file)s is a server's own database, and part of its data is in another file. Make a backup of it first."
    ),
    "not_a_backup": N_("%(file)s is not a Perceptron Lab backup, or it is damaged. Nothing was changed."),
}
