"""The English: each phrase and aside as a template. `catalogue.py` lists them all."""
