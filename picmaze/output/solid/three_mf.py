"""3MF: a zip of XML files that holds one object, whose parts each have a colour.

Bambu Studio and Orca read colour groups, not base materials, and keep one colour of each group.
So each part has a group of its own. Orca then gives a filament only to a whole object, unless a
settings file says otherwise, so the zip has one of those too. Other programs pass it over.
"""

from collections.abc import Sequence
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from picmaze.output.solid.parts import SolidPart
from picmaze.system.signature import SIGNATURE

MODEL = "3D/3dmodel.model"
SLICER_SETTINGS = "Metadata/model_settings.config"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
MANUFACTURING = "http://schemas.microsoft.com/3dmanufacturing"
CONTENT_TYPES = f"""<Types xmlns="{PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
<Default Extension="config" ContentType="application/xml"/>
</Types>"""
RELATIONSHIPS = f"""<Relationships xmlns="{PACKAGE}/relationships">
<Relationship Id="model" Target="/{MODEL}" Type="{MANUFACTURING}/2013/01/3dmodel"/>
</Relationships>"""

# Every resource needs an id of its own. The parts are 1, 2 and so on, as their filaments are.
WHOLE_ID = 100
#: Added to a part's id, it gives that of its colour group.
COLOR_IDS = 200
WHOLE_NAME = "marble maze"


def write_3mf(parts: Sequence[SolidPart], title: str, file: IO[bytes]) -> None:
    by_id = dict(enumerate(parts, 1))
    entries = {
        "[Content_Types].xml": CONTENT_TYPES,
        "_rels/.rels": RELATIONSHIPS,
        MODEL: _model(by_id, title),
        SLICER_SETTINGS: _slicer_settings(by_id),
    }
    with ZipFile(file, "w") as package:
        package.comment = SIGNATURE.encode()
        for name, xml in entries.items():
            text = f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'
            undated = ZipInfo(name)  # so that the same seed gives the same bytes
            package.writestr(undated, text, ZIP_DEFLATED, compresslevel=1)


def _model(parts: dict[int, SolidPart], title: str) -> str:
    namespaces = f'xmlns="{MANUFACTURING}/core/2015/02" xmlns:m="{MANUFACTURING}/material/2015/02"'
    objects = "".join(_colored_object(number, part) for number, part in parts.items())
    components = "".join(f'<component objectid="{number}"/>' for number in parts)
    return f"""<model unit="millimeter" {namespaces}>
<metadata name="Title">{title}</metadata>
<resources>
{objects}
<object id="{WHOLE_ID}" type="model" name="{WHOLE_NAME}">
<components>{components}</components>
</object>
</resources>
<build><item objectid="{WHOLE_ID}"/></build>
</model>"""


def _colored_object(number: int, part: SolidPart) -> str:
    # One long template is filled in far faster than a line at a time.
    vertices = '<vertex x="%.4f" y="%.4f" z="%.4f"/>\n' * len(part.vertices)
    triangles = '<triangle v1="%d" v2="%d" v3="%d"/>\n' * len(part.triangles)
    color_id = COLOR_IDS + number
    return (
        f'<m:colorgroup id="{color_id}"><m:color color="{part.color}"/></m:colorgroup>\n'
        f'<object id="{number}" type="model" name="{part.name}" pid="{color_id}" pindex="0">\n'
        f"<mesh>\n<vertices>\n{vertices % tuple(part.vertices.ravel().tolist())}</vertices>\n"
        f"<triangles>\n{triangles % tuple(part.triangles.ravel().tolist())}</triangles>\n"
        "</mesh>\n</object>\n"
    )


def _slicer_settings(parts: dict[int, SolidPart]) -> str:
    """Each part's name and filament, which these slicers call its extruder."""
    described = "".join(
        f'<part id="{number}" subtype="normal_part">'
        f'<metadata key="name" value="{part.name}"/>'
        f'<metadata key="extruder" value="{number}"/>'
        "</part>\n"
        for number, part in parts.items()
    )
    return f"""<config><object id="{WHOLE_ID}">
<metadata key="name" value="{WHOLE_NAME}"/>
{described}</object></config>"""
