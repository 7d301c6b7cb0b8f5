"""Tell a picture file's format by its first bytes, whatever its name, and open it accordingly.

Pillow reads most formats itself. HEIC needs a plug-in, and PDF and SVG are drawn by other
libraries. Each of those is slow to import, and so is imported only for a file that needs it.
"""

from typing import IO

from PIL import Image, UnidentifiedImageError

from picmaze.errors import Kind, PicmazeError
from picmaze.system.pdf_pages import page_image

#: Bytes that are read to tell the format.
HEAD_LENGTH = 512
#: Pixels on the longer side at which a PDF's page is drawn.
PDF_SIDE = 1600
#: A UTF-8 byte order mark and white space, which some programs put before a PDF's signature.
PDF_PREAMBLE = b"\xef\xbb\xbf \r\n"
#: Plain PostScript, and an EPS file with a preview.
POSTSCRIPT_SIGNATURES = (b"%!PS", b"\xc5\xd0\xd3\xc6")


def open_picture(file: IO[bytes], name: str) -> Image.Image:
    """Open a picture, whose pixels may not be decoded until they are needed."""
    head = file.read(HEAD_LENGTH)
    file.seek(0)
    may_be_heic = head[4:8] == b"ftyp"  # the name of its first box, after that box's length
    if may_be_heic:
        import pillow_heif

        pillow_heif.register_heif_opener()
    if head.lstrip(PDF_PREAMBLE).startswith(b"%PDF"):
        return _first_page(file, name)
    if head.startswith(POSTSCRIPT_SIGNATURES):  # it is a program, which Pillow would have run
        remedy = "export the drawing as a PNG, JPEG, PDF or SVG"
        raise PicmazeError(f"{name} is PostScript", remedy, Kind.NOT_A_PICTURE)
    try:
        return Image.open(file)
    except UnidentifiedImageError:
        from picmaze.picture.decode.svg import looks_like_svg, render_svg

        if not looks_like_svg(head):
            fault = "is not a picture that can be read" if head else "is empty"
            raise PicmazeError(
                f"{name} {fault}", "give a PNG, JPEG, HEIC, SVG or the like", Kind.NOT_A_PICTURE
            ) from None
        file.seek(0)
        return render_svg(file, name)


def _first_page(file: IO[bytes], name: str) -> Image.Image:
    """Draw the first page of a PDF."""
    import pypdfium2

    try:
        return page_image(file, 0, PDF_SIDE)
    except pypdfium2.PdfiumError as error:
        if "password" not in str(error):
            raise
        raise PicmazeError(f"{name} has a password", "save a copy that has none") from error
