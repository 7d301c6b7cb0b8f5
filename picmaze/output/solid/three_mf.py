"""3MF: a zip that holds one object, whose parts each have a colour."""

from collections.abc import Sequence
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from picmaze.output.solid.parts import Part
from picmaze.system.sources import SIGNATURE

MODEL = "3D/3dmodel.model"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
MANUFACTURING = "http://schemas.microsoft.com/3dmanufacturing"
TYPES = f"""<Types xmlns="{PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>"""
RELATIONSHIPS = f"""<Relationships xmlns="{PACKAGE}/relationships">
<Relationship Id="model" Target="/{MODEL}" Type="{MANUFACTURING}/2013/01/3dmodel"/>
</Relationships>"""
COLORS, WHOLE, FIRST_PART = 1, 2, 3  # the resources' ids


def write_3mf(parts: Sequence[Part], title: str, file: IO[bytes]) -> None:
    colors = "".join(f'<base name="{part.name}" displaycolor="{part.color}"/>' for part in parts)
    components = "".join(f'<component objectid="{FIRST_PART + at}"/>' for at in range(len(parts)))
    model = f"""<model unit="millimeter" xmlns="{MANUFACTURING}/core/2015/02">
<metadata name="Title">{title}</metadata>
<resources>
<basematerials id="{COLORS}">{colors}</basematerials>
{"".join(_object(part, at) for at, part in enumerate(parts))}
<object id="{WHOLE}" type="model" name="marble maze"><components>{components}</components></object>
</resources>
<build><item objectid="{WHOLE}"/></build>
</model>"""
    entries = {"[Content_Types].xml": TYPES, "_rels/.rels": RELATIONSHIPS, MODEL: model}
    with ZipFile(file, "w") as package:
        package.comment = SIGNATURE.encode()
        for name, xml in entries.items():  # a bare ZipInfo has a fixed date
            text = f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'
            package.writestr(ZipInfo(name), text, ZIP_DEFLATED, compresslevel=1)


def _object(part: Part, index: int) -> str:
    vertices = '<vertex x="%.4f" y="%.4f" z="%.4f"/>\n' * len(part.vertices)
    triangles = '<triangle v1="%d" v2="%d" v3="%d"/>\n' * len(part.triangles)
    return (
        f'<object id="{FIRST_PART + index}" type="model" name="{part.name}" '
        f'pid="{COLORS}" pindex="{index}"><mesh>\n'
        f"<vertices>\n{vertices % tuple(part.vertices.ravel().tolist())}</vertices>\n"
        f"<triangles>\n{triangles % tuple(part.triangles.ravel().tolist())}</triangles>\n"
        "</mesh></object>\n"
    )
