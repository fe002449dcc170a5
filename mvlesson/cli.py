"""The `mvlesson` command. Each part imports what it needs, so that `--help` is quick."""

import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from mvlesson.errors import LessonError


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LessonError as refusal:
            raise click.ClickException(str(refusal)) from None


_with = click.option(
    "--with",
    "files",
    multiple=True,
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Your own my_PAGE.py in that page's place, or another notebook as a further lesson.",
)
_course = click.option(
    "--course",
    "course_file",
    metavar="FILE.toml",
    type=click.Path(path_type=Path),
    help="Your own course: its title, its lessons in order, and your questions to practise.",
)


@click.group(cls=_Group, invoke_without_command=True)
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8314, or any free port.")
@click.option("--host", default="127.0.0.1", help="Use 0.0.0.0 to serve a room.")
@click.option("--public-url", metavar="URL", help="The home page's address, behind a proxy.")
@click.option(
    "--rehearse", is_flag=True, help="Try the live lecture alone, with a simulated class."
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@_course
@_with
@click.pass_context
def main(
    context: click.Context,
    port: int | None,
    host: str,
    public_url: str | None,
    rehearse: bool,
    no_browser: bool,
    course_file: Path | None,
    files: tuple[Path, ...],
) -> None:
    """Open the course: the mean response, and predicting a new observation."""
    # On Windows a pipe or file gets the system's code page, which lacks most names' letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    if context.invoked_subcommand is None:
        # The matrices are small. A pool of BLAS threads would only spin beside the work.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        if rehearse and (host != "127.0.0.1" or public_url):
            raise LessonError("--rehearse stays on this computer. Leave it out to serve a room.")
        from mvlesson.lecturer.course_file import course_of
        from mvlesson.serve import serve

        course = course_of(course_file, files)
        serve(host, port, not no_browser, public_url=public_url, course=course, rehearse=rehearse)
    elif (files or course_file) and context.invoked_subcommand != "site":
        if files:
            raise LessonError("--with is for serving the course, and for site.")
        raise LessonError(
            "--course FILE.toml is for serving the course, for site, and after the word homework."
        )
    elif host != "127.0.0.1" or public_url or rehearse:
        raise LessonError(
            "--host, --public-url and --rehearse are for serving the course. "
            "The editor never leaves this computer."
        )


@main.command()
@click.argument("page")
@click.option("--port", type=click.IntRange(1, 65535), help="Default: any free port.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.pass_context
def edit(context: click.Context, page: str, port: int | None, no_browser: bool) -> None:
    """Open your own copy of a page, such as 3 or mean-response, in marimo's editor."""
    from mvlesson.common.commands import command
    from mvlesson.lecturer.edit import find_page, open_editor, own_copy

    copy = own_copy(find_page(page), Path.cwd())
    click.echo(f"Your copy is {copy}. To start afresh, rename or delete it.")
    click.echo(f"To present it, run this in the same folder:\n  {command('--with', copy.name)}")
    before = context.find_root().params  # the same options may come before the word "edit"
    context.exit(
        open_editor(copy, port or before["port"], not (no_browser or before["no_browser"]))
    )


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@_course
@_with
@click.option("--allow-removal", is_flag=True, help="Write even if an earlier site loses pages.")
@click.pass_context
def site(
    context: click.Context,
    folder: Path,
    course_file: Path | None,
    files: tuple[Path, ...],
    allow_removal: bool,
) -> None:
    """Write the course as files that any web host can serve."""
    from mvlesson.lecturer.course_file import course_of
    from mvlesson.site import write_site

    before = context.find_root().params  # the same options may come before the word "site"
    course = course_of(course_file or before["course_file"], before["files"] + files)
    for remark in write_site(folder, course, allow_removal, click.echo):
        click.echo(remark, err=True)
    click.echo(f"Wrote {folder}. To look at it: python -m http.server -b 127.0.0.1 -d {folder}")


_assignment = click.argument("file", metavar="FILE.toml", type=click.Path(path_type=Path))


@main.command()
@_assignment
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--same", is_flag=True, help="It is an edit of the assignment that is there.")
@click.option("--replace", is_flag=True, help="Put it in the place of another assignment.")
@click.option(
    "--was", multiple=True, metavar="N=M|new", help="Question N corrects the old question M."
)
@click.option(
    "--course",
    "course_file",
    metavar="FILE.toml",
    type=click.Path(path_type=Path),
    help="Your course file, so that feedback links only to its lessons. It is remembered.",
)
def homework(
    file: Path,
    folder: Path,
    same: bool,
    replace: bool,
    was: tuple[str, ...],
    course_file: Path | None,
) -> None:
    """Write an assignment as web pages in FOLDER, and as a SCORM package, FOLDER.zip.

    The key is written beside FILE.toml. After an edit, run this again with the same FOLDER.
    """
    from mvlesson.site import homework_command

    for line in homework_command.write(file, folder, same, replace, was, course_file):
        click.echo(line)


@main.command()
@_assignment
@click.argument("students", metavar="ID...", nargs=-1, required=True)
def key(file: Path, students: tuple[str, ...]) -> None:
    """Print the homework that a student gets, with its answers."""
    from mvlesson.homework import answer_key, history

    assignment = history.load(file)
    for student in students:
        click.echo(answer_key.key(assignment, assignment.variant_of(student)), nl=False)


@main.command()
@_assignment
@click.argument(
    "handins", metavar="HANDINS...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--course", metavar="URL", help="Your site, for the report's links to slides.")
@click.option(
    "--earlier",
    multiple=True,
    metavar="PATH",
    type=click.Path(path_type=Path),
    help="The TOML file, folder or package of a version that is not on record.",
)
@click.option(
    "--gradebook",
    "export",
    metavar="FILE.csv",
    type=click.Path(path_type=Path),
    help="Your learning system's export. A copy gets a column of marks.",
)
@click.option("--id-column", metavar="HEADING", help="The gradebook's column of ids, if in doubt.")
def mark(
    file: Path,
    handins: tuple[Path, ...],
    course: str | None,
    earlier: tuple[Path, ...],
    export: Path | None,
    id_column: str | None,
) -> None:
    """Mark hand-ins: files, folders, or the zip that a learning system exports.

    The CSV of marks and the report on the class are written beside FILE.toml.
    """
    from mvlesson.homework import mark_command

    for line in mark_command.mark(file, handins, course, earlier, export, id_column):
        click.echo(line)


@main.command()
@click.argument("file")
@click.argument("formula")
@click.option(
    "--at", multiple=True, metavar="NAME=VALUE", help="One for each predictor, for each case."
)
@click.option("--level", default="0.95", show_default=True, help="Also as 95 or 95%.")
@click.option("--json", "as_json", is_flag=True, help="Print everything, at full precision.")
@click.option("--sheet", help="Of a workbook. Default: the one with the formula's columns.")
@click.option("--cells", metavar="RANGE", help="The table, with its header, as in A1:B17.")
@click.option("--hidden", type=click.Choice(["keep", "leave-out"]), help="A sheet's hidden rows.")
@click.option("--separator", type=click.Choice(["comma", "semicolon", "tab", "bar", "space"]))
@click.option("--header", metavar="ROW|none", help="With none, the columns are V1, V2, ...")
@click.option("--keep", multiple=True, metavar="ROWS", help="Rows that are cases, as in 7,12.")
@click.option("--leave-out", multiple=True, metavar="ROWS", help="Rows that are not.")
@click.option("--type", multiple=True, metavar="[NAME=]number|date|category")
@click.option("--missing", multiple=True, metavar="[NAME=]TEXT", help="As in y=-99.")
@click.option("--not-missing", multiple=True, metavar="[NAME=]TEXT", help="As in country=NA.")
@click.option("--decimal", multiple=True, metavar="[NAME=]point|comma")
@click.option(
    "--percent", multiple=True, metavar="[NAME=]fraction|whole", help="30% is 0.3, or 30."
)
@click.option("--spellings", multiple=True, metavar="[NAME=]merge|apart", help="As in AA and aa.")
@click.option("--dates", multiple=True, metavar="[NAME=]dmy|mdy", help="Day first, or month first.")
@click.option(
    "--century", multiple=True, metavar="[NAME=]YEAR", help="Where two-digit years start."
)
def predict(
    file: str, formula: str, at: tuple[str, ...], level: str, as_json: bool, **flags: Any
) -> None:
    """Both intervals, from your own text file, workbook, or Stata or SPSS file.

    \b
    mvlesson predict cars.csv "mpg + hp ~ wt" --at wt=4
    mvlesson predict cars.csv "mpg ~ wt" --at wt=2 --at wt=3 --at wt=4

    Several cases also get intervals that cover together, and their total.

    The options from --sheet on correct how the file is read. With NAME=, one applies to that
    column only.
    """
    from mvlesson.data import command

    result, notes = command.predict(file, formula, at, level, as_json, command.choices_of(flags))
    for note in notes:
        click.echo(note, err=True)
    click.echo(result)
