"""The sound stack joined to the grammar."""
