"""Views, routes, sentences and templates."""
