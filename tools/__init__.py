"""What the build runs: fetching browser libraries and compiling translations."""
