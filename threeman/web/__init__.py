"""The pad as a web page, for a TV and for phones: see `threeman.web.server.WebPad`."""
