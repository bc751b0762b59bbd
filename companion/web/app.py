"""Builds the Flask application."""

from flask import Flask, Response
from flask_babel import Babel, get_locale

from companion.web import api
from companion.web.pages import assets, backups, camera, devices, gallery, history, home, live, photos, voice
from companion.web.pages import table as pages
from companion.web.rendering import language, regions, templating
from companion.web.rendering.sentences import book
from companion.web.serving import access, errors, gate, limits, streams
from companion.web.serving.code_attempts import CodeAttempts
from companion.web.site import Site

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    # Another port of this machine counts as the same site, so its pages' requests carry our cookies.
    "Cross-Origin-Resource-Policy": "same-origin",
    # With `no-referrer`, a form's Origin would be null.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    sentences = book.with_games(game.sentences for game in site.games)
    app.config.update(MAX_CONTENT_LENGTH=limits.LARGEST_UPLOAD, SENTENCES=sentences)
    templating.set_up(app)
    app.extensions.update(
        companion=site, code_attempts=CodeAttempts(site.table.clock), streams=streams.Streams(site.table)
    )
    app.extensions["drawings"] = regions.Drawings()
    babel = Babel(app, default_translation_directories="rendering/translations", locale_selector=language.locale)
    with app.app_context():
        app.config["LANGUAGES"] = [str(locale) for locale in babel.list_translations()]
    app.jinja_env.globals.update(locale=get_locale, region=regions.place, word=templating.word)
    # A region is not given this, since it leads to the state.
    app.context_processor(lambda: {"site": site})

    app.before_request(access.refuse_strangers)
    gate.register(app, site.table.clock)
    app.after_request(_with_headers)
    app.after_request(streams.follow_sheet)
    errors.register(app)
    for part in (api, assets, pages, home, live, voice, photos, devices, camera, gallery, history, backups):
        app.register_blueprint(part.routes)
    for game in site.games:
        app.register_blueprint(game.routes)
    return app


def _with_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if not gate.is_static():
        response.headers["Cache-Control"] = "no-store"
    return response
