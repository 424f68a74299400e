"""A page header for Word. Markdown has none, so pandoc copies it from this empty document."""

import io
import zipfile

FORMATS = "http://schemas.openxmlformats.org"
LINKS = f"{FORMATS}/officeDocument/2006/relationships"
NAMESPACES = f'xmlns:w="{FORMATS}/wordprocessingml/2006/main" xmlns:r="{LINKS}"'
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml"
TYPES = f"""<Types xmlns="{FORMATS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/word/document.xml" ContentType="{WORD}.document.main+xml"/>
<Override PartName="/word/header1.xml" ContentType="{WORD}.header+xml"/>
</Types>"""
# A4, with margins of 25 mm. The first page has its own title and place for a name.
DOCUMENT = f"""<w:document {NAMESPACES}><w:body><w:p/><w:sectPr>
<w:headerReference w:type="default" r:id="rId1"/>
<w:pgSz w:w="11906" w:h="16838"/>
<w:pgMar w:top="1417" w:right="1417" w:bottom="1417" w:left="1417"
 w:header="709" w:footer="709" w:gutter="0"/>
<w:titlePg/>
</w:sectPr></w:body></w:document>"""


def word_header(version: int, is_key: bool) -> bytes:
    header = f"""<w:hdr {NAMESPACES}><w:p>
<w:pPr><w:tabs><w:tab w:val="right" w:pos="9072"/></w:tabs></w:pPr>
<w:r><w:t>{"Key" if is_key else "Name: " + "_" * 28}</w:t><w:tab/></w:r>
<w:r><w:t xml:space="preserve">Version {version}, page </w:t></w:r>
<w:fldSimple w:instr="PAGE"><w:r><w:t>2</w:t></w:r></w:fldSimple>
</w:p></w:hdr>"""
    parts = {
        "[Content_Types].xml": TYPES,
        "_rels/.rels": _link("officeDocument", "word/document.xml"),
        "word/document.xml": DOCUMENT,
        "word/_rels/document.xml.rels": _link("header", "header1.xml"),
        "word/header1.xml": header,
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return content.getvalue()


def _link(kind: str, target: str) -> str:
    return f"""<Relationships xmlns="{FORMATS}/package/2006/relationships">
<Relationship Id="rId1" Type="{LINKS}/{kind}" Target="{target}"/>
</Relationships>"""
