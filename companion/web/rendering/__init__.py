"""From a snapshot to HTML or JSON, in one viewer's language."""
