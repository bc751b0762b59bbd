"""The English sentence for each message key, one module a subject. These are the source texts for gettext."""
