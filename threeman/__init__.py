"""The application: the command line, the referee, the journal and the views."""

import os

# The listener multiplies small matrices all evening, and numpy's spare threads would spin between them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
