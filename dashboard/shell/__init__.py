"""What every page stands on: the address, the current data set, safe text, background jobs and downloads."""
