"""The `companion` command."""

import click

from companion.cli import backup, doctor, export, flash_pod, install_service, link, recognise, restore, score, serve

# In the order of the help.
COMMANDS = (
    serve.serve,
    link.link,
    recognise.recognise,
    score.score,
    doctor.doctor,
    export.export,
    backup.backup,
    restore.restore,
    install_service.install_service,
    flash_pod.flash_pod,
)


class _ServesByDefault(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_ServesByDefault, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="table-companion")
def main() -> None:
    """A companion for real board games. With no command, it serves the table."""
