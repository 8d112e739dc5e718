"""Taking a run away: its trace, a script that repeats it, and a file that another server opens."""
