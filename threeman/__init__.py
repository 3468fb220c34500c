"""The application: the command line, the referee, the journal and the views."""
