"""From a file or pasted text to a table, with a note on everything left out or assumed."""
