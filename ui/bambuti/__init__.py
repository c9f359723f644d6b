"""The Bambuti table screen."""
