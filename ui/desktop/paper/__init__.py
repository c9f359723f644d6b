"""Paper: each printout is an object that lays itself out on A4, for a printer, a PDF or a picture."""
