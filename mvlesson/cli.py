"""The `mvlesson` command. Each part imports what it needs, so that `--help` is quick."""

from typing import Any

import click

from mvlesson.errors import LessonError


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LessonError as refusal:
            raise click.ClickException(str(refusal)) from None


@click.group(cls=_Group, invoke_without_command=True)
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 2718, or any free port.")
@click.option("--host", default="127.0.0.1", help="Use 0.0.0.0 to serve a room.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.pass_context
def main(context: click.Context, port: int | None, host: str, no_browser: bool) -> None:
    """Open the course: the mean response, and predicting a new observation."""
    if context.invoked_subcommand is None:
        from mvlesson.serve import serve

        serve(host, port, browser=not no_browser)
