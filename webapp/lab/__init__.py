"""What the lab does: create and open runs, verdicts and networks, and hand long work to a process pool."""
