"""Help that lists a command's options under headings, with the few that most people need first."""

import click

HEADINGS = {
    "Main options": "outputs output texts words plain difficulty size grid shape theme paper"
    " screen show",
    "Reading the picture": "crop cut_out trace threshold invert color",
    "Words": "column capitals font",
    "The maze": "seed count stones algorithm ends start goal",
    "Look": "style wall_width wall_color paper_color path_color pixels hidden",
    "Animation": "seconds fps loops full_size",
    "Pages": "card per_page answers title name_line instructions language large_print cell"
    " orientation",
    "Books": "plan kdp title_page subtitle author copyright how_to dividers blank_backs first_page"
    " captions index cover cover_picture cover_theme blurb stock",
    "Files and phones": "out_dir formats format preview workers send device",
}


class Grouped(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = {
            str(option.name): record
            for option in self.get_params(ctx)
            if (record := option.get_help_record(ctx))
        }
        groups = {
            heading: [records.pop(name) for name in names.split() if name in records]
            for heading, names in HEADINGS.items()
        }
        for heading, listed in (groups | {"Other": [*records.values()]}).items():
            if listed:
                with formatter.section(heading):
                    formatter.write_dl(listed, col_max=24)
