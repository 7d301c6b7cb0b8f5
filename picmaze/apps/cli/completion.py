"""`picmaze completion`."""

import click

from picmaze.apps.cli import flags


@click.command(epilog='Example, for ~/.bashrc: eval "$(picmaze completion bash)"')
@click.argument("shell", type=flags.choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete picmaze's commands."""
    from click.shell_completion import shell_complete

    shell_complete(
        context.find_root().command, {}, "picmaze", "_PICMAZE_COMPLETE", f"{shell}_source"
    )
