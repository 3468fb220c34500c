"""The same templates as a recogniser's weighted network, and what its transcripts mean."""
