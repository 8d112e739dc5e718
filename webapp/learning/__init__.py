"""The mathematics: exact tables, settings, the rule and its runs. No web, SQL, plots or prose."""
